#include "renderer.hpp"

#include "text.hpp"

namespace wayside::viewer {
namespace {

constexpr double railway_viewing_distance = 600;

/// From over the camera's right shoulder, so that the side which is looked at is lit and still shows its shape.
Ambience studio_light(const Transform& eye) {
  const Vec3d ahead = cross(Vec3d{0, 1, 0}, eye.x);
  return {.ambient_light = {0.58F, 0.58F, 0.6F},
          .directional_light = {0.52F, 0.51F, 0.48F},
          .light_direction = unit(ahead * 0.55 - eye.x * 0.45 - Vec3d{0, 0.7, 0})};
}

}  // namespace

Renderer::Renderer(Host& host, Subject subject, Reporter report)
    : subject_(std::move(subject)), stage_(host, subject_, std::move(report)), backdrop_(stage_) {
  if (subject_.train) train_.emplace(stage_, *subject_.train);
}

double Renderer::viewing_distance(const Display& display) const {
  const bool is_route = subject_.railway && !subject_.terrain;
  return display.viewing_distance.value_or(is_route ? railway_viewing_distance : Box::unbounded);
}

Frame Renderer::make_frame(const Camera& camera, const Display& display, Size size) const {
  Frame frame{size, camera.eye(), camera.vertical_angle()};
  frame.projection = canvas_.projection(frame.eye, frame.vertical_angle, camera.near_distance());
  frame.cancel = subject_.cancel;
  frame.age = std::max(display.clock.value_or(0) - subject_.start_clock, 0.0);
  frame.light = subject_.railway ? subject_.railway->ambience() : studio_light(frame.eye);
  if (subject_.railway) frame.fog = subject_.railway->fog_at(camera.track_position());
  if (display.night) {
    frame.light.ambient_light = {0.2F, 0.22F, 0.3F};
    frame.light.directional_light = {0.1F, 0.1F, 0.14F};
    frame.fog.color = frame.fog.color / 10.0;
    frame.darkness = 1;
  } else if (subject_.railway) {
    const auto sum = [](Color color) { return double{color.r + color.g + color.b}; };
    frame.darkness = std::clamp(1 - sum(frame.light.ambient_light) / sum(Ambience().ambient_light), 0.0, 1.0);
  }
  return frame;
}

/// Over the scenery, so that nothing outside reaches in. Its light is white, and dims where the route says so.
void Renderer::paint_cab(const Camera& camera, const Display& display, Frame frame) {
  constexpr double nearest = 0.002;  // In metres.
  frame.projection = canvas_.projection(frame.eye, frame.vertical_angle, nearest);
  frame.fog = {};
  frame.darkness = std::max(frame.darkness, 1 - subject_.railway->brightness_at(camera.track_position()));
  const auto grey = [&](double share) {
    const auto level = static_cast<float>(share * (1 - 0.7 * frame.darkness));
    return Color{level, level, level};
  };
  frame.light.ambient_light = grey(subject_.train->panel ? 1 : 0.7);
  frame.light.directional_light = grey(subject_.train->panel ? 0 : 0.4);
  cab_passes_.arrange(cab_, frame);
  Canvas::clear_depth();
  painter_.paint(cab_passes_, frame);
  if (display.wireframe) painter_.paint_wires(cab_passes_, frame);
}

void Renderer::draw(const Camera& camera, const Display& display, Size size, Patience patience, std::string_view keys) {
  const double distance = viewing_distance(display);
  const Viewpoint viewpoint = camera.viewpoint(size.aspect(), distance);
  canvas_.begin(size);
  // A night sky is plain: a background is a picture of one time of day.
  const bool has_background = subject_.railway && !display.night;
  backdrop_.choose(has_background ? subject_.railway->background_at(camera.track_position()) : std::nullopt);
  stage_.advance(viewpoint.position, camera.eye().origin, distance, patience);

  const Frame frame = make_frame(camera, display, size);
  Situation situation{frame.eye.origin, display.clock.value_or(subject_.start_clock), frame.age};
  if (camera.mode() == Camera::Mode::ride || train_) situation.track_position = camera.track_position();
  situation.in_cab = camera.in_cab();
  DrawList& list = stage_.list(viewpoint, situation);
  cab_.drawings.clear();
  if (train_) train_->list(camera, situation, list, cab_);
  drawn_blocks_ = list.blocks.size() + list.tiles;
  passes_.arrange(list, frame);

  backdrop_.paint(frame, railway_viewing_distance);
  painter_.paint(passes_, frame);
  if (display.wireframe) painter_.paint_wires(passes_, frame);
  if (display.blocks) overlay_.paint_blocks(scene(), list.blocks, frame);
  if (!cab_.drawings.empty()) paint_cab(camera, display, frame);
  if (display.overlay) overlay_.paint_text(status(camera, display), false, size);
  if (display.overlay && !keys.empty()) overlay_.paint_text(keys, true, size);
  gl::check();
}

Statistics Renderer::statistics() const {
  const StreamStatistics& stream = stage_.stream().statistics();
  return {drawn_blocks_, stream.blocks, passes_.triangles, stream.pending_textures, stream.bytes};
}

std::string Renderer::status(const Camera& camera, const Display& display) const {
  const Statistics figures = statistics();
  const Vec3d at = camera.eye().origin;
  std::string text = camera.title();
  if (camera.mode() == Camera::Mode::ride) {
    text += ", " + fixed(camera.track_position()) + " m, " + fixed(camera.speed() * 3.6) + " km/h";
  }
  text += "\nposition " + fixed(at.x, 1) + ", " + fixed(at.y, 1) + ", " + fixed(at.z, 1);
  if (const double distance = viewing_distance(display); std::isfinite(distance)) {
    text += ", seeing " + fixed(distance) + " m";
  }
  text +=
      "\nblocks: " + std::to_string(figures.drawn_blocks) + " drawn, " + std::to_string(figures.live_blocks) + " live";
  text += "\ntriangles: " + std::to_string(figures.triangles) +
          ", memory: " + fixed(static_cast<double>(figures.bytes) / 1e6, 1) + " MB";
  if (figures.loading_textures > 0) text += "\ntextures to load: " + std::to_string(figures.loading_textures);
  return text;
}

}  // namespace wayside::viewer
