// Saving the tubes that were laid with the mouse.
#pragma once

#include <wayside/host.hpp>

#include "colony.hpp"

namespace wayside::viewer {

/// A recipe that loads `base` from its own folder, and lays the same tubes on it.
std::string tube_recipe(const Request& base, std::span<const LaidTube> tubes);

/// Keeps the recipe in a file beside the one that is viewed, such as hills.tubes.toml. It writes over no file but its
/// own, and not over that once it has been edited.
class RecipeFile {
 public:
  explicit RecipeFile(Request base) : base_(std::move(base)) {}

  /// Gives the file's name. Throws Failure.
  std::string save(Host& host, std::span<const LaidTube> tubes);

 private:
  Request base_;
  std::string path_;
  FileStatus written_;
};

}  // namespace wayside::viewer
