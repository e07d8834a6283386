// The window: its keys, its mouse and its loop.
#pragma once

#include "renderer.hpp"

struct GLFWwindow;

namespace wayside::viewer {

/// A hidden window whose OpenGL context is current, so that a machine which cannot show one says so before any loading.
class Window {
 public:
  /// Throws Failure, saying what to install or to do instead.
  explicit Window(Size size);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  [[nodiscard]] GLFWwindow* handle() const { return handle_; }

 private:
  GLFWwindow* handle_ = nullptr;
};

struct Show {
  Request request;                ///< Of the file, for the title and for a recipe that builds on it.
  std::function<Subject()> load;  ///< Called at the start, and from another thread to reload.
  Reporter report;                ///< Called from any thread.
  CameraOptions camera;
  Display display;
  std::stop_token close;
};

/// Returns when the window is closed.
void run_window(const Window& window, Host& host, const Show& show);

}  // namespace wayside::viewer
