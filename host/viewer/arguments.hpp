// The options that `view` and `render` add to those of every command.
#pragma once

#include "cli/command_line.hpp"
#include "renderer.hpp"

namespace wayside::viewer {

struct Settings {
  Size size{1280, 720};
  CameraOptions camera;
  Display display;
};

/// As the user typed them.
class Arguments {
 public:
  void declare(cli::Command& command);
  /// Throws WrongUsage.
  [[nodiscard]] Settings parse() const;

 private:
  std::string size_, station_, camera_, look_at_, angle_, time_;
  std::optional<double> track_, fov_, distance_;
  Display toggles_;
};

}  // namespace wayside::viewer
