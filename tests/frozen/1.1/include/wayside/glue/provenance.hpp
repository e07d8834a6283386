// The longer functions of provenance.hpp. Not part of the API.
#pragma once

#include <wayside/glue/linkage.hpp>
#include <wayside/provenance.hpp>

namespace wayside {

WAYSIDE_GLUE Diagnostic detail::read_diagnostic(const Content& record) {
  Diagnostic diagnostic{record.value<Severity>("severity"),
                        std::string(record.text("message")),
                        {std::string(record.text("file")), record.value<std::uint32_t>("line"), {}},
                        std::string(record.text("plugin"))};
  if (const auto offset = record.array<std::uint64_t>("offset"); !offset.empty()) {
    diagnostic.location.offset = offset.front();
  }
  return diagnostic;
}

WAYSIDE_GLUE std::vector<Diagnostic> Provenance::diagnostics() const {
  std::vector<Diagnostic> list;
  for (const Content& each : child_list("diagnostic")) list.push_back(detail::read_diagnostic(each));
  return list;
}

}  // namespace wayside
