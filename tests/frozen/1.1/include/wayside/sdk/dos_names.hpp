// File names as DOS and Windows store them in a ZIP archive, with no word of their code page.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace wayside::sdk {

/// Converts the names that are not UTF-8 already, all from one code page. That is `encoding`, or if it is empty, the
/// East Asian or Cyrillic one that uchardet finds in them, and otherwise CP437. False if `encoding` is unknown.
[[nodiscard]] bool dos_names_to_utf8(std::span<std::string> names, std::string_view encoding = {});

}  // namespace wayside::sdk
