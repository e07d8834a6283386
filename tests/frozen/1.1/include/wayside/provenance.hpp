// Diagnostics as content, and where a result came from.
#pragma once

#include <wayside/builder.hpp>

namespace wayside {

namespace detail {

/// Reads a "diagnostic" record.
Diagnostic read_diagnostic(const Content& record);

}  // namespace detail

/// Where some content came from, and the problems that were found in it.
class Provenance : public View {
 public:
  static constexpr std::string_view type_name = "provenance";
  using View::View;

  /// The source as the user named it. Empty for generated content.
  [[nodiscard]] std::string_view source() const { return text("source"); }
  /// The plugin that answered, at the top of its chain.
  [[nodiscard]] std::string_view plugin() const { return text("plugin"); }
  [[nodiscard]] std::vector<Diagnostic> diagnostics() const;
};

}  // namespace wayside

#ifndef WAYSIDE_SEPARATE_GLUE
#include <wayside/glue/provenance.hpp>
#endif
