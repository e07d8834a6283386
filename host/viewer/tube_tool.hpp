// Laying tubes with the mouse, through the "tube" session as any simulator would. It knows nothing of keys or OpenGL.
#pragma once

#include <wayside/heightfield.hpp>
#include <wayside/tubes.hpp>

#include "subject.hpp"

namespace wayside::viewer {

class TubeTool {
 public:
  /// The session opens at the first click. If it fails, that is reported and the drag ends.
  TubeTool(Host& host, Heightfield terrain, Reporter report);

  /// Call it every frame with the ray under the mouse. It makes at most one search, within the session's budget.
  void aim(Vec3d from, Vec3d direction);
  /// Starts a tube where the last ray met the ground, or places the one that reaches there.
  void click();
  /// Drops the tube being dragged, or else takes away the last one placed.
  void undo();
  /// Placed tubes stay as they are.
  void scale_width(double factor);
  void scale_grade(double factor);

  [[nodiscard]] bool dragging() const { return start_.has_value(); }
  /// In the world's space.
  [[nodiscard]] std::vector<Piece> pieces() const;
  /// One line, such as "tube: 412 m, click to place".
  [[nodiscard]] std::string status() const;

 private:
  template <class Work>
  void attempt(Work work);
  Tube ask(const Parameters& query);
  void follow();
  [[nodiscard]] Piece piece_of(const Tube& tube, bool red) const;
  Tube post_at(TubeCell cell);

  Host& host_;
  Heightfield terrain_;
  Reporter report_;
  double width_;
  double max_grade_ = 0.25;
  std::optional<Session> session_;
  std::vector<Tube> placed_;  // Each is the obstacle of its index.
  std::optional<TubeCell> start_;
  std::optional<TubeCell> under_mouse_;
  std::optional<TubeCell> answered_;  // The goal of the last finished query.
  Tube dragged_;
  std::vector<Piece> preview_;
};

}  // namespace wayside::viewer
