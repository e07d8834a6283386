#include "window.hpp"

#include <GLFW/glfw3.h>

#include "cli/terminal.hpp"
#include "reloader.hpp"
#include "tube_recipe.hpp"
#include "tube_tool.hpp"

namespace wayside::viewer {
namespace {

constexpr double shortest_frame = 1.0 / 120;  // In seconds, for displays that do not hold a program to their rate.
constexpr double longest_step = 0.25;         // A slow frame must not throw the camera far.
constexpr double click_slack = 4;             // In points: a button that moves further while it is held is dragging.

constexpr std::string_view common_keys =
    "F wireframe   B blocks   T night   [ ] viewing distance\n"
    "Home start again   F5 reload   H hide this   Esc close";

constexpr std::string_view tube_keys = "\nBackspace undo   - = width   , . grade   G networks   F2 save\n";

std::string key_help(Camera::Mode mode, const Subject& subject) {
  std::string text = "1 orbit   2 fly";
  if (subject.railway) text += subject.train ? "   3 cab   4 outside" : "   3 ride";
  text += subject.railway ? "   N P next and previous station\n" : "\n";
  if (mode == Camera::Mode::ride) {
    text += "W S speed   Space stop   Shift harder\nArrows or drag look\n";
  } else {
    text += "W A S D Q E move   Shift faster   Right drag slide\nArrows or drag turn   ";
    text += mode == Camera::Mode::orbit ? "Wheel zoom\n" : "Wheel pace\n";
  }
  return text.append(common_keys);
}

std::string glfw_reason() {
  const char* reason = nullptr;
  glfwGetError(&reason);
  return reason != nullptr ? reason : "no reason given";
}

class Loop {
 public:
  Loop(GLFWwindow* window, Host& host, const Show& show)
      : window_(window),
        host_(host),
        show_(show),
        renderer_(std::make_unique<Renderer>(host, show.load(), show.report)),
        camera_(renderer_->subject(), show.camera, size().aspect()),
        display_(show.display),
        reloader_(host, show.load, show.report),
        recipe_(show.request) {
    display_.clock = display_.clock.value_or(renderer_->subject().start_clock);
    glfwSetWindowUserPointer(window, this);
    glfwSetInputMode(window, GLFW_STICKY_KEYS, GLFW_TRUE);
    // Nothing may throw through GLFW, so keys and clicks are only noted here.
    glfwSetKeyCallback(window, [](GLFWwindow* from, int key, int /*code*/, int action, int /*modifiers*/) {
      if (action == GLFW_PRESS) of(from).events_.emplace_back([from, key] { of(from).press(key); });
    });
    glfwSetScrollCallback(window, [](GLFWwindow* from, double /*x*/, double y) { of(from).camera_.zoom(y); });
    glfwSetCursorPosCallback(window, [](GLFWwindow* from, double x, double y) { of(from).move_mouse({x, y}); });
    glfwSetMouseButtonCallback(window, [](GLFWwindow* from, int button, int action, int /*modifiers*/) {
      if (button == GLFW_MOUSE_BUTTON_LEFT) of(from).use_button(action == GLFW_PRESS);
    });
    glfwGetCursorPos(window, &mouse_.x, &mouse_.y);
    take_up_tools();
  }

  void run() {
    glfwShowWindow(window_);
    double last = glfwGetTime();
    while (glfwWindowShouldClose(window_) == GLFW_FALSE && !show_.close.stop_requested()) {
      glfwPollEvents();
      const double now = glfwGetTime();
      const double seconds = now - std::exchange(last, now);
      for (const auto& event : std::exchange(events_, {})) event();
      hold_keys(std::min(seconds, longest_step));
      *display_.clock += seconds;
      if (glfwGetWindowAttrib(window_, GLFW_ICONIFIED) == GLFW_TRUE) {
        glfwWaitEventsTimeout(longest_step);
        continue;
      }
      if (std::optional<Subject> subject = reloader_.take()) replace(*std::move(subject));
      lay_tubes();
      draw();
      std::this_thread::sleep_for(std::chrono::duration<double>(now + shortest_frame - glfwGetTime()));
    }
  }

 private:
  static Loop& of(GLFWwindow* window) { return *static_cast<Loop*>(glfwGetWindowUserPointer(window)); }

  [[nodiscard]] Size size() const {
    Size pixels;
    glfwGetFramebufferSize(window_, &pixels.width, &pixels.height);
    return {std::max(pixels.width, 1), std::max(pixels.height, 1)};
  }

  void take_up_tools() {
    const std::unique_ptr<TubeTool> older = std::move(tubes_);
    const Subject& subject = renderer_->subject();
    if (!subject.terrain) return;
    tubes_ = std::make_unique<TubeTool>(host_, subject.content, *subject.terrain, show_.report);
    if (older) tubes_->keep_tubes_of(*older);
  }

  [[nodiscard]] Vec3d ray_through(Vec2d mouse) const {
    Size points;
    glfwGetWindowSize(window_, &points.width, &points.height);
    const double scale = 2 * std::tan(camera_.vertical_angle() / 2) / std::max(points.height, 1);
    return camera_.eye().direction(
        {(mouse.x - points.width / 2.0) * scale, (points.height / 2.0 - mouse.y) * scale, -1});
  }

  void lay_tubes() {
    if (!tubes_) return;
    tubes_->aim(camera_.eye().origin, ray_through(mouse_));
    renderer_->set_props(tubes_->pieces());
  }

  void draw() {
    std::string keys = key_help(camera_.mode(), renderer_->subject());
    camera_.set_aspect(size().aspect());
    if (tubes_) keys.insert(0, saved_ + tubes_->status().append(tube_keys));
    renderer_->draw(camera_, display_, size(), Patience::draw_without, keys);
    renderer_->canvas().present();
    glfwSwapBuffers(window_);
    if (std::string title = std::string(file_name(show_.request.source)) + " (" + camera_.title() + ") - Wayside";
        title != title_) {
      title_ = std::move(title);
      glfwSetWindowTitle(window_, cli::printable(title_).c_str());  // GLFW takes only UTF-8.
    }
  }

  void note_click(bool may_start) {
    events_.emplace_back([this, may_start, eye = camera_.eye().origin, ray = ray_through(mouse_)] {
      if (!may_start && !tubes_->dragging()) return;
      saved_.clear();
      tubes_->aim(eye, ray);
      tubes_->click();
    });
  }

  /// An airlock takes the button as it goes down, so that a tube can be pulled out of it and let go at its goal.
  void use_button(bool down) {
    const bool dragged = !pressed_at_;
    pressed_at_ = down ? std::optional(mouse_) : std::nullopt;
    if (!tubes_) return;
    if (down) pulls_tube_ = tubes_->hits_airlock(camera_.eye().origin, ray_through(mouse_));
    if (pulls_tube_ ? down : !down && !dragged) note_click(true);
    if (pulls_tube_ && !down && dragged) note_click(false);
  }

  void move_mouse(Vec2d to) {
    if (pressed_at_ && length(to - *pressed_at_) > click_slack) pressed_at_.reset();
    Size points;
    glfwGetWindowSize(window_, &points.width, &points.height);
    const Vec2d by = (to - std::exchange(mouse_, to)) / static_cast<double>(std::max(points.height, 1));
    const auto down = [&](int button) { return glfwGetMouseButton(window_, button) == GLFW_PRESS; };
    const double pace = camera_.mode() == Camera::Mode::orbit ? std::numbers::pi : 2 * camera_.vertical_angle();
    if (down(GLFW_MOUSE_BUTTON_LEFT) && !pressed_at_ && !pulls_tube_) camera_.turn(by.x * pace, -by.y * pace);
    if (down(GLFW_MOUSE_BUTTON_RIGHT) || down(GLFW_MOUSE_BUTTON_MIDDLE)) camera_.pan(-by.x, by.y);
  }

  void hold_keys(double seconds) {
    const auto held = [&](int key) { return glfwGetKey(window_, key) == GLFW_PRESS ? 1.0 : 0.0; };
    const auto axis = [&](int plus, int minus) { return held(plus) - held(minus); };
    const double haste = 1 + 4 * std::max(held(GLFW_KEY_LEFT_SHIFT), held(GLFW_KEY_RIGHT_SHIFT));
    const Vec3d push{axis(GLFW_KEY_D, GLFW_KEY_A), axis(GLFW_KEY_E, GLFW_KEY_Q), axis(GLFW_KEY_S, GLFW_KEY_W)};
    camera_.steer(push * haste, seconds);
    camera_.turn(axis(GLFW_KEY_RIGHT, GLFW_KEY_LEFT) * seconds, axis(GLFW_KEY_UP, GLFW_KEY_DOWN) * seconds);
  }

  void scale_viewing_distance(double factor) {
    const double present = renderer_->viewing_distance(display_);
    const Scenery& scenery = renderer_->subject().scenery;
    Box bounds;
    for (ObjectId id = 0; id < renderer_->scene().object_count(); ++id) bounds.add(scenery.bounds(id));
    const double everything = bounds.empty() ? 0 : length(bounds.size());
    display_.viewing_distance = std::clamp((std::isfinite(present) ? present : everything) * factor, 25.0, 1e7);
  }

  void replace(Subject subject) {
    renderer_ = std::make_unique<Renderer>(host_, std::move(subject), show_.report);
    camera_.adopt(renderer_->subject());
    take_up_tools();
  }

  void start_again() try {
    camera_ = Camera(renderer_->subject(), show_.camera, size().aspect());
  } catch (const Failure& failure) {
    show_.report(failure.error().diagnostic());
  }

  void save_tubes() try {
    saved_ = tubes_->placed().empty() ? "no tube to save\n" : "saved " + recipe_.save(host_, tubes_->placed()) + "\n";
  } catch (const Failure& failure) {
    show_.report(failure.error().diagnostic());
    saved_ = "not saved: " + failure.error().message + "\n";
  }

  void press_for_tubes(int key) {
    saved_.clear();
    if (key == GLFW_KEY_F2) save_tubes();
    if (key == GLFW_KEY_G) tubes_->toggle_networks();
    if (key == GLFW_KEY_BACKSPACE) tubes_->undo();
    if (key == GLFW_KEY_MINUS || key == GLFW_KEY_EQUAL) tubes_->scale_width(key == GLFW_KEY_EQUAL ? 2 : 0.5);
    if (key == GLFW_KEY_COMMA || key == GLFW_KEY_PERIOD) tubes_->scale_grade(key == GLFW_KEY_PERIOD ? 1.25 : 0.8);
  }

  void press(int key) {
    if (tubes_) press_for_tubes(key);
    const auto toggle = [](bool& setting) { setting = !setting; };
    switch (key) {
      case GLFW_KEY_1:
        return camera_.set_mode(Camera::Mode::orbit);
      case GLFW_KEY_2:
        return camera_.set_mode(Camera::Mode::fly);
      case GLFW_KEY_3:
      case GLFW_KEY_4:
        return camera_.board(key == GLFW_KEY_4);
      case GLFW_KEY_N:
      case GLFW_KEY_P:
        return camera_.jump_to_stop(key == GLFW_KEY_N);
      case GLFW_KEY_SPACE:
        return camera_.halt();
      case GLFW_KEY_F:
        return toggle(display_.wireframe);
      case GLFW_KEY_B:
        return toggle(display_.blocks);
      case GLFW_KEY_T:
        return toggle(display_.night);
      case GLFW_KEY_H:
        return toggle(display_.overlay);
      case GLFW_KEY_LEFT_BRACKET:
        return scale_viewing_distance(1 / 1.5);
      case GLFW_KEY_RIGHT_BRACKET:
        return scale_viewing_distance(1.5);
      case GLFW_KEY_HOME:
        return start_again();
      case GLFW_KEY_F5:
        return reloader_.request();
      case GLFW_KEY_ESCAPE:
        return glfwSetWindowShouldClose(window_, GLFW_TRUE);
      default:
        return;
    }
  }

  GLFWwindow* window_;
  Host& host_;
  const Show& show_;
  std::unique_ptr<Renderer> renderer_;
  Camera camera_;
  Display display_;
  Reloader reloader_;
  RecipeFile recipe_;
  std::vector<std::function<void()>> events_;
  Vec2d mouse_;
  std::optional<Vec2d> pressed_at_;  // While the left button is down, until it drags.
  bool pulls_tube_ = false;          // That button went down on an airlock.
  std::unique_ptr<TubeTool> tubes_;
  std::string saved_;  // A line that says where, until the next click or key.
  std::string title_;
};

}  // namespace

Window::Window(Size size) {
  // On Windows that needs a window too.
  const std::string instead = platform::is_windows ? "" : "`wayside render FILE -o picture.png` draws without a window";
  if (glfwInit() == GLFW_FALSE) {
    throw Failure({Status::unsupported, "there is no display to open a window on (" + glfw_reason() +
                                            (instead.empty() ? ")" : "); ") + instead});
  }
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_ALPHA_BITS, 0);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  handle_ = glfwCreateWindow(size.width, size.height, "Wayside", nullptr, nullptr);
  if (handle_ == nullptr) {
    std::string message = "this display has no OpenGL 3.3 (" + glfw_reason() + "); ";
    throw Failure({Status::unsupported,
                   message.append(gl::install_advice).append(instead.empty() ? "" : ". Or ").append(instead)});
  }
  glfwMakeContextCurrent(handle_);
  glfwSwapInterval(1);
}

/// GLFW itself stays until the program ends: unloading Mesa's driver loses that driver's own memory.
Window::~Window() { glfwDestroyWindow(handle_); }

void run_window(const Window& window, Host& host, const Show& show) { Loop(window.handle(), host, show).run(); }

}  // namespace wayside::viewer
