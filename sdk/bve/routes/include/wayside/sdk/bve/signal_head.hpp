// A signal head as an animated object.
#pragma once

#include <map>

#include <wayside/object.hpp>

namespace wayside::sdk::bve {

/// What a head, or its glow, looks like in each aspect. An empty handle shows nothing.
using Looks = std::map<std::uint32_t, Object>;

/// Each of `all` becomes a part that shows the highest of its aspects that the variable `section` has reached. The
/// first must not be empty: its lowest aspect is the rest pose.
Content animated_head(Store& store, std::span<const Looks> all, std::string_view source = {});

}  // namespace wayside::sdk::bve
