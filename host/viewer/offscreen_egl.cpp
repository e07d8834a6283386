#include <epoxy/egl.h>

#include <wayside/result.hpp>

#include "gl.hpp"
#include "offscreen.hpp"
#include "platform/library.hpp"

namespace wayside::viewer {
namespace {

bool offers(const char* extension) { return epoxy_has_egl_extension(EGL_NO_DISPLAY, extension); }

/// epoxy aborts at its first OpenGL call if it finds neither library.
bool has_opengl_library() {
  static const auto modern = platform::SharedLibrary::open("libOpenGL.so.0");
  static const auto library = modern ? modern : platform::SharedLibrary::open("libGL.so.1");
  return static_cast<bool>(library);
}

}  // namespace

struct OffscreenContext::Parts {
  bool open(unsigned platform, void* device);

  EGLDisplay opened_display = EGL_NO_DISPLAY;
  EGLContext opened_context = EGL_NO_CONTEXT;
};

bool OffscreenContext::Parts::open(unsigned platform, void* device) {
  EGLDisplay display = eglGetPlatformDisplayEXT(platform, device, nullptr);
  if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE) return false;
  constexpr std::array wanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE};
  constexpr std::array version{EGL_CONTEXT_MAJOR_VERSION,
                               3,  //
                               EGL_CONTEXT_MINOR_VERSION,
                               3,  //
                               EGL_CONTEXT_OPENGL_PROFILE_MASK,
                               EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,  //
                               EGL_NONE};
  EGLConfig config = nullptr;
  EGLint count = 0;
  eglChooseConfig(display, wanted.data(), &config, 1, &count);
  if (count == 1 && eglBindAPI(EGL_OPENGL_API) == EGL_TRUE) {
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, version.data());
    if (context != EGL_NO_CONTEXT && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_TRUE) {
      opened_display = display;
      opened_context = context;
      return true;
    }
  }
  eglTerminate(display);
  return false;
}

OffscreenContext::OffscreenContext() : parts_(std::make_unique<Parts>()) {
  if (has_opengl_library() && epoxy_has_egl() && offers("EGL_EXT_platform_base")) {
    if (offers("EGL_MESA_platform_surfaceless") && parts_->open(EGL_PLATFORM_SURFACELESS_MESA, nullptr)) return;
    // Drivers other than Mesa's are reached by device.
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    if (offers("EGL_EXT_platform_device")) eglQueryDevicesEXT(devices.size(), devices.data(), &count);
    for (std::size_t i = 0; i < static_cast<std::size_t>(count); ++i) {
      if (parts_->open(EGL_PLATFORM_DEVICE_EXT, devices[i])) return;
    }
  }
  throw Failure({Status::unsupported, std::string("there is no OpenGL 3.3 through EGL; ").append(gl::install_advice)});
}

OffscreenContext::~OffscreenContext() {
  eglMakeCurrent(parts_->opened_display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  // The display stays: it belongs to the whole process, and unloading Mesa's driver loses that driver's own memory.
  eglDestroyContext(parts_->opened_display, parts_->opened_context);
}

}  // namespace wayside::viewer
