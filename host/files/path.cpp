#include "files/path.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace wayside::host {

namespace {

char32_t lower(char32_t c) {
  struct Capitals {
    char32_t first, last, step, shift;
  };
  static constexpr std::array<Capitals, 13> ranges{{{0xC0, 0xD6, 1, 0x20},
                                                    {0xD8, 0xDE, 1, 0x20},
                                                    {0x100, 0x12E, 2, 1},
                                                    {0x132, 0x136, 2, 1},
                                                    {0x139, 0x147, 2, 1},
                                                    {0x14A, 0x176, 2, 1},
                                                    {0x179, 0x17D, 2, 1},
                                                    {0x391, 0x3AB, 1, 0x20},
                                                    {0x3C2, 0x3C2, 1, 1},
                                                    {0x400, 0x40F, 1, 0x50},
                                                    {0x410, 0x42F, 1, 0x20},
                                                    {0x490, 0x4BE, 2, 1},
                                                    {0xFF21, 0xFF3A, 1, 0x20}}};
  for (const Capitals& range : ranges) {
    if (c >= range.first && c <= range.last && (c - range.first) % range.step == 0) return c + range.shift;
  }
  return c;
}

/// Folds the UTF-8 sequence of `size` bytes at `at`. No letter here changes its length by folding.
void fold_sequence(char* at, std::size_t size) {
  const auto byte = [&](std::size_t i) { return static_cast<char32_t>(static_cast<unsigned char>(at[i])); };
  char32_t code = byte(0) & (size == 2 ? 0x1FU : 0x0FU);
  for (std::size_t i = 1; i < size; ++i) {
    if ((byte(i) & 0xC0U) != 0x80) return;
    code = code << 6U | (byte(i) & 0x3FU);
  }
  code = lower(code);
  for (std::size_t i = size - 1; i > 0; --i, code >>= 6U) at[i] = static_cast<char>(0x80U | (code & 0x3FU));
  at[0] = static_cast<char>((size == 2 ? 0xC0U : 0xE0U) | code);
}

/// Whether one of eight characters is a backslash, or a slash before a slash or a dot. It reads the ninth too.
inline bool has_oddity(const char* text) {
  constexpr std::uint64_t ones = 0x0101010101010101;
  const auto zero_bytes = [](std::uint64_t word) { return (word - ones) & ~word & ones * 0x80; };
  std::uint64_t here = 0;
  std::uint64_t next = 0;
  std::memcpy(&here, text, sizeof here);
  std::memcpy(&next, text + 1, sizeof next);
  // '.' and '/' differ in their lowest bit only.
  return (zero_bytes((here ^ ones * '/') | ((next | ones) ^ ones * '/')) | zero_bytes(here ^ ones * '\\')) != 0;
}

}  // namespace

bool is_normal(std::string_view path) {
  if (!path.starts_with('/') || path.back() == '/' || path.back() == '\\') return false;
  if (std::array<char, 9> padded{}; path.size() < padded.size()) {
    path.copy(padded.data(), path.size());
    return !has_oddity(padded.data());
  }
  const std::size_t last = path.size() - 9;
  for (std::size_t at = 0; at < last; at += 8) {
    if (has_oddity(&path[at])) return false;
  }
  return !has_oddity(&path[last]);
}

std::string absolute_path(std::string_view folder, std::string_view path) {
  if (is_normal(path)) return std::string(path);
  std::string result;
  result.reserve(folder.size() + path.size() + 1);
  if (!path.starts_with('/') && !path.starts_with('\\') && folder != "/") result = folder;
  while (!path.empty()) {
    const auto end = std::find_if(path.begin(), path.end(), [](char c) { return c == '/' || c == '\\'; });
    const std::string_view name(path.begin(), end);
    path.remove_prefix(std::min(path.size(), name.size() + 1));
    if (name == "..") {
      if (!result.empty()) result.erase(result.rfind('/'));
    } else if (!name.empty() && name != ".") {
      result.append(1, '/').append(name);
    }
  }
  if (result.empty()) result.push_back('/');
  return result;
}

std::string_view parent_of(std::string_view path) {
  const auto* slash = static_cast<const char*>(path.empty() ? nullptr : memrchr(path.data(), '/', path.size()));
  return slash != nullptr ? path.substr(0, std::max<std::size_t>(1, static_cast<std::size_t>(slash - path.data())))
                          : path;
}

std::string child_of(std::string_view folder, std::string_view name) {
  return std::string(folder == "/" ? "" : folder).append(1, '/').append(name);
}

bool is_within(std::string_view path, std::string_view folder) {
  return folder == "/" || (path.starts_with(folder) && (path.size() == folder.size() || path[folder.size()] == '/'));
}

std::string fold_case(std::string_view name) {
  std::string folded(name);
  for (std::size_t i = 0; i < folded.size(); ++i) {
    const auto byte = static_cast<unsigned char>(folded[i]);
    if (byte >= 'A' && byte <= 'Z') {
      folded[i] = static_cast<char>(byte - 'A' + 'a');
    } else if (const std::size_t size = byte < 0xE0 ? 2 : 3; byte >= 0xC2 && byte < 0xF0 && i + size <= folded.size()) {
      fold_sequence(&folded[i], size);
    }
  }
  return folded;
}

}  // namespace wayside::host
