// What reading and writing format 1 share.
#pragma once

#include <wayside/sdk/json_reader.hpp>

namespace wayside::stored {

using namespace sdk::json;

/// By WAYSIDE_SCALAR_...
inline constexpr std::array<std::string_view, 12> scalar_words{"u8",  "u16", "u32", "u64",  "i16",  "i32",
                                                               "i64", "f32", "f64", "bool", "text", "texts"};

/// Up to here a reader that keeps all numbers as doubles loses nothing.
inline constexpr std::uint64_t largest_exact = 1ULL << 53U;

/// Calls `use` with a zero of the type of a scalar that is a number.
template <class Use>
void with_number_type(std::uint32_t scalar, Use use) {
  std::apply([&](auto... zeros) { ((scalar == Element<decltype(zeros)>::scalar ? use(zeros) : void()), ...); },
             std::tuple<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t, std::int16_t, std::int32_t,
                        std::int64_t, float, double>());
}

struct StoredArray {
  std::uint32_t scalar = WAYSIDE_SCALAR_TEXT;
  std::uint32_t width = 1;
  std::string bytes;
};

// These throw Failure.

/// `what` names it in messages.
StoredArray read_array(Node array, const std::string& what);
/// Nothing unless it is a whole number that is not negative.
std::optional<std::uint32_t> read_count(Node value);
/// Nothing unless all of it is pairs of hex digits.
std::optional<std::string> from_hex(std::string_view digits);
/// Relative sources start from `folder`, which ends in a separator.
Content read_content(v1::IHost& host, const Document& document, std::string_view folder);
std::string write_content(v1::IHost& host, const Content& content);

}  // namespace wayside::stored
