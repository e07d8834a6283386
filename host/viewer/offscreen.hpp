// An OpenGL context that shows nothing: by EGL, which needs no display, or on Windows in a hidden window.
#pragma once

#include <memory>

namespace wayside::viewer {

/// Current on the thread that makes it, for as long as it lives.
class OffscreenContext {
 public:
  /// Throws Failure, saying what to install.
  OffscreenContext();
  OffscreenContext(const OffscreenContext&) = delete;
  OffscreenContext& operator=(const OffscreenContext&) = delete;
  ~OffscreenContext();

 private:
  struct Parts;

  std::unique_ptr<Parts> parts_;
};

}  // namespace wayside::viewer
