#include "../offscreen.hpp"

#include "../window.hpp"

namespace wayside::viewer {

struct OffscreenContext::Parts {
  Window hidden{{1, 1}};
};

OffscreenContext::OffscreenContext() : parts_(std::make_unique<Parts>()) {}
OffscreenContext::~OffscreenContext() = default;

}  // namespace wayside::viewer
