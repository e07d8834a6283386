#include "arguments.hpp"

#include <charconv>

namespace wayside::viewer {
namespace {

constexpr double largest_number = 1e12;
constexpr double largest_side = 16384;

[[noreturn]] void refuse(std::string_view option, std::string_view wanted, std::string_view given) {
  throw cli::WrongUsage(std::string(option).append(" takes ").append(wanted).append(", not '").append(given) + "'");
}

/// Empty unless all of `text` is numbers with `separator` between them.
std::vector<double> numbers(std::string_view text, char separator) {
  std::vector<double> list;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    while (start < end && text[start] == ' ') ++start;
    const auto read = std::from_chars(text.data() + start, text.data() + end, list.emplace_back());
    if (read.ec != std::errc() || read.ptr != text.data() + end || !(std::abs(list.back()) < largest_number)) return {};
    start = end + 1;
  }
  return list;
}

std::optional<Vec3d> point(std::string_view option, std::string_view text) {
  if (text.empty()) return std::nullopt;
  const std::vector<double> parts = numbers(text, ',');
  if (parts.size() != 3) refuse(option, "three numbers, such as 10,2.5,-40", text);
  return Vec3d{parts[0], parts[1], parts[2]};
}

Size picture_size(std::string_view text) {
  const std::vector<double> sides = numbers(text, 'x');
  const auto fits = [](double side) { return side >= 1 && side <= largest_side && side == std::floor(side); };
  if (sides.size() != 2 || !fits(sides[0]) || !fits(sides[1])) {
    refuse("--size", "a width and height from 1 to 16384, such as 1280x720", text);
  }
  return {static_cast<int>(sides[0]), static_cast<int>(sides[1])};
}

double time_of_day(std::string_view text) {
  std::vector<double> parts = numbers(text, ':');
  if (parts.empty() || parts.size() > 3 || text.find('-') != std::string_view::npos) {
    refuse("--time", "seconds since midnight, or a time such as 9:30 or 9:30:15", text);
  }
  if (parts.size() == 1) return parts[0];
  parts.resize(3);
  return parts[0] * 3600 + parts[1] * 60 + parts[2];
}

}  // namespace

void Arguments::declare(cli::Command& command) {
  command.option("--size", "WxH", size_, "In pixels; 1280x720 by default")
      .option("--track", "METRES", track_, "Ride at this track position")
      .option("--station", "NAME", station_, "Stop at this station: part of its name, or its number from 1")
      .option("--train", "TRAIN", train_, "Ride this train, and show its cab")
      .option("--view", "VIEW", view_, "cab, panel (the 2D cab) or outside. Without --train, it takes the route's own")
      .option("--speed", "KM/H", speed_, "Ride at this speed")
      .option("--camera", "X,Y,Z", camera_, "Put a free camera here")
      .option("--look-at", "X,Y,Z", look_at_, "Put this point in the middle of the picture")
      .option("--angle", "RIGHT,UP", angle_, "Face this way, in degrees from north or from the track's direction")
      .option("--fov", "DEGREES", fov_, "The picture's height as an angle; 45 by default")
      .option("--distance", "METRES", distance_,
              "The viewing distance; 600 on a railway without terrain, else unlimited")
      .option("--time", "TIME", time_, "The time of day for animations, as seconds or H:MM:SS")
      .flag("--night", toggles_.night, "Darkness, with night textures")
      .flag("--wireframe", toggles_.wireframe, "Draw the edges of triangles")
      .flag("--blocks", toggles_.blocks, "Draw the quadtree's blocks");
}

std::optional<TrainChoice> Arguments::train_choice() const {
  if (train_.empty() && view_.empty()) return std::nullopt;
  if (!view_.empty() && view_ != "cab" && view_ != "panel" && view_ != "outside") {
    refuse("--view", "cab, panel or outside", view_);
  }
  return TrainChoice{train_, view_ == "panel"};
}

Settings Arguments::parse() const {
  Settings settings{.display = toggles_, .train = train_choice()};
  if (!size_.empty()) settings.size = picture_size(size_);
  if (!time_.empty()) settings.display.clock = time_of_day(time_);
  if (distance_ && *distance_ <= 0) throw cli::WrongUsage("--distance must be above 0");
  settings.display.viewing_distance = distance_;

  CameraOptions& camera = settings.camera;
  camera.position = point("--camera", camera_);
  camera.look_at = point("--look-at", look_at_);
  camera.track_position = track_;
  if (!station_.empty()) camera.station = station_;
  if (!angle_.empty()) {
    const std::vector<double> degrees = numbers(angle_, ',');
    if (degrees.size() != 2 || std::abs(degrees[1]) > 90) {
      refuse("--angle", "degrees to the right, and degrees up from -90 to 90, such as 30,-20", angle_);
    }
    camera.angle = Vec2d{degrees[0], degrees[1]} * radians_per_degree;
  }
  if (fov_ && (*fov_ < 0.1 || *fov_ > 170)) throw cli::WrongUsage("--fov must be from 0.1 to 170 degrees");
  if (fov_) camera.vertical_angle = *fov_ * radians_per_degree;

  if (speed_ && !(std::abs(*speed_) <= 1000)) throw cli::WrongUsage("--speed must be from -1000 to 1000 km/h");
  camera.speed = speed_.value_or(0) / 3.6;
  camera.outside = view_ == "outside";

  // With a train, --track and --station say where that stands.
  const bool free = (camera.position || camera.look_at) && !settings.train;
  if ((track_ && camera.station) || (free && (track_ || camera.station))) {
    throw cli::WrongUsage("give only one of --track, --station and a free camera (--camera, --look-at)");
  }
  if (camera.position && camera.look_at && camera.angle) {
    throw cli::WrongUsage("give at most two of --camera, --look-at and --angle");
  }
  return settings;
}

}  // namespace wayside::viewer
