// The options that `view` and `render` add to those of every command.
#pragma once

#include "boarding.hpp"
#include "cli/command_line.hpp"
#include "renderer.hpp"

namespace wayside::viewer {

struct Settings {
  Size size{1280, 720};
  CameraOptions camera;
  Display display;
  std::optional<TrainChoice> train;
};

/// As the user typed them.
class Arguments {
 public:
  void declare(cli::Command& command);
  /// Throws WrongUsage.
  [[nodiscard]] Settings parse() const;

 private:
  [[nodiscard]] std::optional<TrainChoice> train_choice() const;

  std::string size_, station_, camera_, look_at_, angle_, time_, train_, view_;
  std::optional<double> track_, fov_, distance_, speed_;
  Display toggles_;
};

}  // namespace wayside::viewer
