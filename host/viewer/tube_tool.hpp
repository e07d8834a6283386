// Laying tubes with the mouse, through the "tube" session as any simulator would. It knows nothing of keys or OpenGL.
#pragma once

#include "colony.hpp"
#include "subject.hpp"

namespace wayside::viewer {

class TubeTool {
 public:
  /// Tubes avoid what `content` holds, and snap to its airlocks. The session opens when it is first needed. If it
  /// fails, that is reported and the drag ends.
  TubeTool(Host& host, Content content, Heightfield terrain, Reporter report);

  /// Whether a ray points at an airlock that has no tube yet.
  [[nodiscard]] bool hits_airlock(Vec3d from, Vec3d direction) const { return airlock_on(from, direction).has_value(); }
  /// Call it every frame with the ray under the mouse. It makes at most one search, within a budget.
  void aim(Vec3d from, Vec3d direction);
  /// Starts a tube at what the last ray met, or places the one that reaches there.
  void click();
  /// Drops the tube being dragged, or else takes away the last one placed.
  void undo();
  /// Placed tubes stay as they are.
  void scale_width(double factor);
  void scale_grade(double factor);
  /// Colours each network on the ground. While a tube is dragged, the one that it can reach stays clear.
  void toggle_networks();
  /// Takes over the tubes of the tool from before a reload, if the terrain is the same.
  void keep_tubes_of(const TubeTool& older);

  [[nodiscard]] bool dragging() const { return start_.has_value(); }
  [[nodiscard]] std::span<const LaidTube> placed() const { return placed_; }
  /// In the world's space.
  [[nodiscard]] std::vector<Piece> pieces() const;
  /// A line such as "tube 4.0 m wide, grade 0.25, 0 placed: 412 m, click to place", after one for any problem.
  [[nodiscard]] std::string status() const;

 private:
  template <class Work>
  void attempt(Work work);
  [[nodiscard]] Content surroundings() const;
  Content ask(const Parameters& query);
  [[nodiscard]] Parameters link_to(const TubeEnd& goal) const;
  void follow(const TubeEnd& goal, std::int64_t budget);
  void place();
  void start_at(std::optional<TubeEnd> start);
  void restyle();

  [[nodiscard]] bool in_use(const TubeEnd& airlock) const;
  [[nodiscard]] Transform marker_at(const TubeEnd& airlock) const;
  [[nodiscard]] std::optional<TubeEnd> airlock_on(Vec3d from, Vec3d direction) const;
  [[nodiscard]] Piece post_at(Vec3d foot, bool red) const;

  Host& host_;
  Content content_;
  Heightfield terrain_;
  Reporter report_;
  TubeStyle style_;
  std::vector<TubeEnd> airlocks_;
  Object yellow_, green_, red_;  // Markers.
  std::optional<Session> session_;
  std::vector<LaidTube> placed_;
  std::optional<TubeEnd> start_;
  std::optional<TubeEnd> under_mouse_;
  std::optional<TubeEnd> asked_;  // The goal that `dragged_` is for.
  Tube dragged_;
  std::vector<Piece> preview_;
  bool shows_networks_ = false;
  std::optional<Piece> networks_;  // Empty while it is out of date.
};

}  // namespace wayside::viewer
