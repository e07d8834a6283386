// Limits by their number in the ABI.
#pragma once

#include <wayside/host/configuration.hpp>
#include <wayside/ihost.hpp>

namespace wayside::host {

/// In the order of Limit.
inline constexpr std::array limit_fields{&Limits::file_bytes, &Limits::samples, &Limits::vertices,
                                         &Limits::placements, &Limits::depth,   &Limits::formula_nesting,
                                         &Limits::calls,      &Limits::threads};

/// 0 for an unknown one.
inline std::uint64_t value_of(const Limits& limits, Limit which) {
  const auto index = static_cast<std::size_t>(which);
  return index < limit_fields.size() ? limits.*limit_fields[index] : 0;
}

}  // namespace wayside::host
