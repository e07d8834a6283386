// What the host's file system answers with.
#pragma once

#include <wayside/builder.hpp>

namespace wayside {

/// A file or folder that exists.
class Entry : public View {
 public:
  static constexpr std::string_view type_name = "entry";
  using View::View;

  /// Absolute, with `/` separators, spelt as it is stored.
  [[nodiscard]] std::string_view path() const { return text("path"); }
  [[nodiscard]] bool is_folder() const { return value<bool>("folder"); }
};

/// One name in the listing of a folder or an archive.
struct ListedName {
  std::string_view name{};
  bool is_folder = false;
};

/// The names in a folder, or the files in an archive.
class Listing : public View {
 public:
  static constexpr std::string_view type_name = "listing";
  using View::View;

  [[nodiscard]] std::vector<ListedName> entries() const;
};

/// Starts an archive's listing. Add arrays of your own, such as offsets, then seal it.
template <class Range>
Builder listing_builder(Store& store, const Range& paths) {
  Builder builder(store, Listing::type_name);
  builder.texts("names", paths);
  return builder;
}

}  // namespace wayside

#ifndef WAYSIDE_SEPARATE_GLUE
#include <wayside/glue/files.hpp>
#endif
