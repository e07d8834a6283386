// A reference: content that is named now and loaded when someone needs it.
#pragma once

#include <wayside/parameters.hpp>

namespace wayside {

/// Made by IHost::register_content, and turned into content by `resolve`.
class Reference : public View {
 public:
  static constexpr std::string_view type_name = "reference";
  using View::View;

  /// The kind of content that it stands for. Empty if all kinds compete.
  [[nodiscard]] std::string_view target_kind() const { return text("kind"); }
  /// The resolved path. For wrapped content, where that came from, if anywhere.
  [[nodiscard]] std::string_view source() const { return text("source"); }
  /// The plugin that must load it. Empty for any.
  [[nodiscard]] std::string_view plugin() const { return text("plugin"); }
  [[nodiscard]] Parameters parameters() const { return Parameters::from(child("parameters")); }
  /// Content made in memory, if the reference wraps some.
  [[nodiscard]] Content wrapped() const { return child("content"); }
};

/// A reference to content made in memory. `source` says which file it was made from, if any.
Result<Reference> make_reference(Store& store, const Content& content, std::string_view source = {});

}  // namespace wayside

#ifndef WAYSIDE_SEPARATE_GLUE
#include <wayside/glue/reference.hpp>
#endif
