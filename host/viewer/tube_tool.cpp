#include "tube_tool.hpp"

#include <wayside/equality.hpp>
#include <wayside/world.hpp>

#include "text.hpp"
#include "tube_props.hpp"

namespace wayside::viewer {
namespace {

/// In the session's units: some 20 ms of searching.
constexpr std::int64_t frame_budget = 100'000;
/// In radians: the mouse snaps to an airlock from this far, however small that looks.
constexpr double snap_angle = 0.025;

void set_end(Parameters& query, const std::string& name, const TubeEnd& end) {
  query.set(name, Numbers{{1.0 * end.cell.column, 1.0 * end.cell.row}});
  if (end.facing) query.set(name + "_facing", *end.facing).set(name + "_height", end.height);
}

Piece piece_of(const Tube& tube) { return {tube.object(), Transform::translation(tube.origin())}; }

Piece in_red(Store& store, const Piece& piece) {
  std::vector<Material> materials = piece.object.materials();
  for (Material& material : materials) material.color = {1, 0.12F, 0.1F};
  return {*with_materials(store, piece.object, materials), piece.transform};
}

bool can_be_placed(const Tube& tube) { return tube.found() && tube.object() && tube.crossings().empty(); }

}  // namespace

TubeTool::TubeTool(Host& host, Content content, Heightfield terrain, Reporter report)
    : host_(host),
      content_(std::move(content)),
      terrain_(std::move(terrain)),
      report_(std::move(report)),
      style_(content_, terrain_),
      airlocks_(free_airlocks(content_, terrain_)),
      yellow_(make_marker(host, {1, 0.85F, 0})),
      green_(make_marker(host, {0, 1, 0.1F})),
      red_(make_marker(host, {1, 0.12F, 0.1F})) {}

template <class Work>
void TubeTool::attempt(Work work) {
  try {
    work();
  } catch (const Failure& failure) {
    report_(failure.error().diagnostic());
    start_.reset();
    shows_networks_ = false;
  }
}

/// The file, and the placed tubes as the layers that a saved recipe would give.
Content TubeTool::surroundings() const {
  Builder world(host_, content_.is(World::type_name) ? content_ : *make_world(host_));
  for (const LaidTube& laid : placed_) {
    world.add("layer", *Builder(host_, *make_tubes(host_, {&laid.tube, 1})).value("width", laid.style.width()).seal());
  }
  return *world.seal();
}

Content TubeTool::ask(const Parameters& query) {
  if (!session_) {
    Parameters parameters = style_.parameters();
    parameters.set("terrain", terrain_).set("surroundings", surroundings());
    session_ = *host_.open_session({.kind = "tube", .parameters = std::move(parameters)});
  }
  return *session_->query(query);
}

Parameters TubeTool::link_to(const TubeEnd& goal) const {
  Parameters query;
  set_end(query, "start", *start_);
  set_end(query, "goal", goal);
  return query;
}

/// While a search is unfinished, the last tube stays on show.
void TubeTool::follow(const TubeEnd& goal, std::int64_t budget) {
  dragged_ = Tube(ask(link_to(goal).set("partial", true).set("budget", budget)));
  asked_ = goal;
  if (dragged_.state() == TubeState::searching) return;
  preview_.clear();
  const bool red = !dragged_.found() || !dragged_.crossings().empty();
  if (dragged_.object()) preview_.push_back(red ? in_red(host_, piece_of(dragged_)) : piece_of(dragged_));
  if (!goal.facing && (!dragged_.object() || !dragged_.found())) {
    preview_.push_back(post_at(terrain_.position(goal.cell.column, goal.cell.row), red));
  }
  for (const Vec3d fault : dragged_.array<Vec3d>("problem.position")) preview_.push_back(post_at(fault, true));
}

void TubeTool::aim(Vec3d from, Vec3d direction) {
  under_mouse_ = airlock_on(from, direction);
  if (const auto hit = under_mouse_ ? std::nullopt : terrain_.cast_ray(from, direction)) {
    if (const auto cell = nearest_sample(terrain_, hit->position)) under_mouse_ = {*cell};
  }
  attempt([&] {
    if (shows_networks_ && !networks_) {
      Parameters query{{"networks", true}};
      if (start_) set_end(query, "start", *start_);
      networks_ = drape_picture(host_, terrain_, Texture(ask(query)));
    }
    // A search is finished before the next begins, or a mouse that keeps moving would never get a tube.
    const bool unfinished = asked_ && dragged_.state() == TubeState::searching;
    const std::optional<TubeEnd> goal = unfinished ? asked_ : under_mouse_;
    if (start_ && goal && (unfinished || goal != asked_)) follow(*goal, frame_budget);
  });
}

void TubeTool::start_at(std::optional<TubeEnd> start) {
  start_ = start;
  asked_.reset();
  preview_.clear();
  networks_.reset();
}

void TubeTool::place() {
  const Parameters query = link_to(*asked_).set("budget", 0).set("place", placed_.size() + 1);
  placed_.push_back({*start_, *asked_, style_, Tube(ask(query))});
  start_at(std::nullopt);
}

void TubeTool::click() {
  if (!under_mouse_) return;
  if (!start_) start_at(under_mouse_);
  attempt([&] {
    if (asked_ != under_mouse_ || dragged_.state() == TubeState::searching) follow(*under_mouse_, 0);
    if (can_be_placed(dragged_)) place();
  });
}

void TubeTool::undo() {
  if (start_) return start_at(std::nullopt);
  if (placed_.empty()) return;
  placed_.pop_back();
  restyle();
}

/// The next session is opened with the style and the tubes as they are then.
void TubeTool::restyle() {
  session_.reset();
  asked_.reset();
  networks_.reset();
}

void TubeTool::scale_width(double factor) {
  const double cell = std::min(terrain_.grid().cell_x, terrain_.grid().cell_z);
  style_.set_width(std::clamp(style_.width() * factor, cell / 64, cell * 32));
  restyle();
}

void TubeTool::scale_grade(double factor) {
  style_.set_max_grade(std::clamp(style_.max_grade() * factor, 0.01, 10.0));
  restyle();
}

void TubeTool::toggle_networks() {
  shows_networks_ = !shows_networks_;
  networks_.reset();
}

void TubeTool::keep_tubes_of(const TubeTool& older) {
  shows_networks_ = older.shows_networks_;
  if (!equal_content(terrain_, older.terrain_)) return;
  placed_ = older.placed_;
  restyle();
}

bool TubeTool::in_use(const TubeEnd& airlock) const {
  return std::any_of(placed_.begin(), placed_.end(),
                     [&](const LaidTube& laid) { return laid.start == airlock || laid.goal == airlock; });
}

/// A collar around the tube's first two widths, so that it shows even from an airlock a little inside its building.
Transform TubeTool::marker_at(const TubeEnd& airlock) const {
  const double width = style_.width();
  const Vec3d ahead{std::sin(*airlock.facing), 0, -std::cos(*airlock.facing)};
  const Vec3d up{0, 1, 0};
  const Vec3d ground = terrain_.position(airlock.cell.column, airlock.cell.row);
  const Vec3d middle = ground + up * (std::max(airlock.height, width / 10) + width / 2) + ahead * width;
  return {cross(ahead, up) * (1.3 * width), up * (1.3 * width), -ahead * (2 * width), middle};
}

std::optional<TubeEnd> TubeTool::airlock_on(Vec3d from, Vec3d direction) const {
  std::optional<TubeEnd> nearest;
  double least = 1;
  for (const TubeEnd& airlock : airlocks_) {
    const Vec3d toward = marker_at(airlock).origin - from;
    const double distance = dot(toward, unit(direction));
    const double reach = std::max(1.5 * style_.width(), snap_angle * distance);
    const double off = length(cross(toward, unit(direction))) / reach;
    if (distance <= 0 || off >= least || in_use(airlock)) continue;
    if (length(toward) > 2 * reach && terrain_.cast_ray(from, toward, length(toward) - 2 * reach)) continue;
    least = off;
    nearest = airlock;
  }
  return nearest;
}

Piece TubeTool::post_at(Vec3d foot, bool red) const {
  const double side = style_.width() / 2;
  return {red ? red_ : green_, {{side, 0, 0}, {0, 8 * side, 0}, {0, 0, side}, foot + Vec3d{0, 4 * side, 0}}};
}

std::vector<Piece> TubeTool::pieces() const {
  std::vector<Piece> all = start_ ? preview_ : std::vector<Piece>();
  for (const LaidTube& laid : placed_) all.push_back(piece_of(laid.tube));
  for (const TubeEnd& airlock : airlocks_) {
    const bool chosen = airlock == start_ || airlock == under_mouse_;
    if (!in_use(airlock)) all.push_back({chosen ? green_ : yellow_, marker_at(airlock)});
  }
  if (networks_) all.push_back(*networks_);
  return all;
}

std::string TubeTool::status() const {
  std::string text;
  if (const auto problems = dragged_.texts("problem.message"); start_ && asked_ && !problems.empty()) {
    text.append(problems[0].substr(0, problems[0].rfind(';'))).push_back('\n');
  }
  text += "tube " + fixed(style_.width(), 1) + " m wide, grade " + fixed(style_.max_grade(), 2) + ", " +
          std::to_string(placed_.size()) + " placed: ";
  if (!start_) return text + (airlocks_.empty() ? "click the ground to start" : "click an airlock or the ground");
  if (!asked_ || dragged_.state() == TubeState::searching) return text + "searching";
  if (!dragged_.found()) return text + "no route";
  if (!dragged_.crossings().empty()) return text + "it passes through itself";
  return text + (dragged_.object() ? fixed(dragged_.length()) + " m, click to place" : "move the mouse");
}

}  // namespace wayside::viewer
