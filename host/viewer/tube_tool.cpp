#include "tube_tool.hpp"

#include "text.hpp"

namespace wayside::viewer {
namespace {

double cell_side(const Heightfield& terrain) { return std::min(terrain.grid().cell_x, terrain.grid().cell_z); }

Numbers path_of(std::span<const Vec3d> points) {
  Numbers path{{}, 3};
  for (const Vec3d point : points) path.values.insert(path.values.end(), {point.x, point.y, point.z});
  return path;
}

std::optional<TubeCell> nearest_sample(const Heightfield& terrain, Vec3d point) {
  const auto rounded = [](double at, std::uint32_t count) {
    return static_cast<std::uint32_t>(std::clamp(at + 0.5, 0.0, count - 1.0));
  };
  const TubeCell cell{rounded(terrain.grid().column(point.x), terrain.width()),
                      rounded(terrain.grid().row(point.z), terrain.height())};
  return std::isnan(terrain.sample(cell.column, cell.row)) ? std::nullopt : std::optional(cell);
}

}  // namespace

TubeTool::TubeTool(Host& host, Heightfield terrain, Reporter report)
    : host_(host), terrain_(std::move(terrain)), report_(std::move(report)), width_(cell_side(terrain_) / 4) {}

template <class Work>
void TubeTool::attempt(Work work) {
  try {
    work();
  } catch (const Failure& failure) {
    report_(failure.error().diagnostic());
    start_.reset();
  }
}

Tube TubeTool::ask(const Parameters& query) {
  if (!session_) {
    Session opened = *host_.open_session(
        {.kind = "tube", .parameters = {{"terrain", terrain_}, {"width", width_}, {"max_grade", max_grade_}}});
    for (std::size_t i = 0; i < placed_.size(); ++i) {
      opened.query({{"path", path_of(placed_[i].center_line())}, {"mesh", false}, {"place", i}}).value();
    }
    session_ = std::move(opened);
  }
  return Tube(*session_->query(query));
}

Tube TubeTool::post_at(TubeCell cell) {
  const Vec3d foot = terrain_.position(cell.column, cell.row);
  return ask({{"path", path_of(std::array{foot, foot + Vec3d{0, 4 * width_, 0}})}});
}

Piece TubeTool::piece_of(const Tube& tube, bool red) const {
  Object object = tube.object();
  if (red) {
    std::vector<Material> materials = object.materials();
    for (Material& material : materials) material.color = {1, 0.12F, 0.1F};
    object = *with_materials(host_, object, materials);
  }
  return {std::move(object), Transform::translation(tube.origin())};
}

/// While a search is unfinished, the last tube stays on show.
void TubeTool::follow() {
  dragged_ = ask(TubeQuery{.start = *start_, .goal = *under_mouse_, .partial = true}.parameters());
  answered_.reset();
  if (dragged_.state() == TubeState::searching) return;
  answered_ = under_mouse_;
  preview_.clear();
  const bool red = !dragged_.found() || !dragged_.crossings().empty();
  if (dragged_.object()) preview_.push_back(piece_of(dragged_, red));
  if (!dragged_.object() || !dragged_.found()) preview_.push_back(piece_of(post_at(*under_mouse_), red));
}

void TubeTool::aim(Vec3d from, Vec3d direction) {
  const auto hit = terrain_.cast_ray(from, direction);
  under_mouse_ = hit ? nearest_sample(terrain_, hit->position) : std::nullopt;
  if (start_ && under_mouse_ && under_mouse_ != answered_) attempt([&] { follow(); });
}

void TubeTool::click() {
  if (!under_mouse_) return;
  if (!start_) {
    start_ = under_mouse_;
    preview_.clear();
    return attempt([&] { follow(); });
  }
  if (answered_ != under_mouse_ || !dragged_.found() || !dragged_.object() || !dragged_.crossings().empty()) return;
  attempt([&] {
    const TubeQuery query{.start = *start_, .goal = *answered_, .budget = 0, .place = std::ssize(placed_)};
    placed_.push_back(ask(query.parameters()));
    start_.reset();
  });
}

void TubeTool::undo() {
  if (start_) return start_.reset();
  if (placed_.empty()) return;
  placed_.pop_back();
  if (session_) attempt([&] { session_->query({{"remove", placed_.size()}}).value(); });
}

void TubeTool::scale_width(double factor) {
  width_ = std::clamp(width_ * factor, cell_side(terrain_) / 64, cell_side(terrain_) * 32);
  session_.reset();
  answered_.reset();
}

void TubeTool::scale_grade(double factor) {
  max_grade_ = std::clamp(max_grade_ * factor, 0.01, 10.0);
  session_.reset();
  answered_.reset();
}

std::vector<Piece> TubeTool::pieces() const {
  std::vector<Piece> all = start_ ? preview_ : std::vector<Piece>();
  for (const Tube& tube : placed_) all.push_back(piece_of(tube, false));
  return all;
}

std::string TubeTool::status() const {
  std::string text = "tube " + fixed(width_, 1) + " m wide, grade " + fixed(max_grade_, 2) + ", " +
                     std::to_string(placed_.size()) + " placed: ";
  if (!start_) return text + "click the ground to start";
  if (dragged_.state() == TubeState::searching) return text + "searching";
  if (!dragged_.found()) return text + "no route";
  if (!dragged_.crossings().empty()) return text + "it passes through itself";
  return text + (dragged_.object() ? fixed(dragged_.length()) + " m, click to place" : "move the mouse");
}

}  // namespace wayside::viewer
