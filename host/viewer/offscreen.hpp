// An OpenGL context that needs no display.
#pragma once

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
  bool open(unsigned platform, void* device);

  void* display_ = nullptr;
  void* context_ = nullptr;
};

}  // namespace wayside::viewer
