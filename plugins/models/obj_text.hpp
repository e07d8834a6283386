// The statements of OBJ and MTL text. tinyobjloader knows one spelling of each, and takes whatever else for 0 without
// a word, so it is given each statement checked and in that spelling.
#pragma once

#include <functional>

#include "formats.hpp"

namespace models {

/// Calls `take` with each statement's keyword in lower case, the rest of it, and its first line. A backslash at the end
/// of a line joins the next to it. A line that is a remark has the keyword "#".
void for_each_statement(std::string_view text,
                        const std::function<void(const std::string&, std::string_view, std::uint32_t)>& take);

/// Empty at the end.
std::string_view take_obj_word(std::string_view& rest);
/// Up to a '#'.
std::string_view without_remark(std::string_view rest);
std::string_view without_quotes(std::string_view name);

/// With a decimal point or comma. NaN for what C libraries print in place of a number, and for one beyond a float.
std::optional<float> to_real(std::string_view word);
/// Appends a blank and the number.
void append_real(std::string& text, float number);

}  // namespace models
