// The longer functions of result.hpp. Not part of the API.
#pragma once

#include <wayside/glue/linkage.hpp>
#include <wayside/result.hpp>

namespace wayside {

WAYSIDE_GLUE std::string to_string(const Diagnostic& diagnostic) {
  const Location& at = diagnostic.location;
  std::string text = at.file;
  if (at.line != 0) text.append(":").append(std::to_string(at.line));
  if (!text.empty()) text += ": ";
  text.append(to_string(diagnostic.severity)).append(": ");
  if (at.offset) text.append("at byte ").append(std::to_string(*at.offset)).append(": ");
  return text + diagnostic.message;
}

WAYSIDE_GLUE std::string to_string(const Error& error) { return to_string(error.diagnostic()); }

WAYSIDE_GLUE Failure::Failure(Error error) : error_(std::move(error)), text_(to_string(error_)) {}

}  // namespace wayside
