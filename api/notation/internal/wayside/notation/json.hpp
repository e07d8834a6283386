// The JSON form of a diagnostic, which the command line and the `json` exporter share.
#pragma once

#include <wayside/notation/codes.hpp>
#include <wayside/result.hpp>

namespace wayside {

/// `Json` is a value of your JSON library, such as nlohmann::ordered_json, that takes `json["key"] = value`.
template <class Json>
Json diagnostic_as_json(const Diagnostic& diagnostic) {
  Json json;
  json["severity"] = to_string(diagnostic.severity);
  json["file"] = diagnostic.location.file;
  json["line"] = diagnostic.location.line;
  json["message"] = diagnostic.message;
  json["plugin"] = diagnostic.plugin;
  if (const std::string_view code = code_of(diagnostic.message); !code.empty()) json["code"] = code;
  if (diagnostic.location.offset) json["offset"] = *diagnostic.location.offset;
  return json;
}

}  // namespace wayside
