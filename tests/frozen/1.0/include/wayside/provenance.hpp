// Diagnostics as content, and where a result came from.
#pragma once

#include <wayside/builder.hpp>

namespace wayside {

namespace detail {

/// Reads a "diagnostic" record.
inline Diagnostic read_diagnostic(const Content& record) {
  Diagnostic diagnostic{record.value<Severity>("severity"),
                        std::string(record.text("message")),
                        {std::string(record.text("file")), record.value<std::uint32_t>("line"), {}},
                        std::string(record.text("plugin"))};
  if (const auto offset = record.array<std::uint64_t>("offset"); !offset.empty()) {
    diagnostic.location.offset = offset.front();
  }
  return diagnostic;
}

}  // namespace detail

class Provenance : public View {
 public:
  static constexpr std::string_view type_name = "provenance";
  using View::View;

  /// The source as the user named it. Empty for generated content.
  [[nodiscard]] std::string_view source() const { return text("source"); }
  /// The plugin that answered, at the top of its chain.
  [[nodiscard]] std::string_view plugin() const { return text("plugin"); }
  [[nodiscard]] std::vector<Diagnostic> diagnostics() const {
    std::vector<Diagnostic> list;
    for (const Content& each : child_list("diagnostic")) list.push_back(detail::read_diagnostic(each));
    return list;
  }
};

}  // namespace wayside
