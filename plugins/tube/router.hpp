// Routes between two ends over ground that changes: the graph, its networks and the search, kept in step.
#pragma once

#include <wayside/tubes.hpp>

#include "obstacles.hpp"
#include "search.hpp"

namespace wayside::tube {

/// One end of a link. Its spot has data.
struct End {
  Spot spot;
  std::optional<double> facing;  ///< Set for an airlock.
};

/// The straight run out of an end. It has no steps unless that is an airlock.
struct Lead {
  std::vector<Spot> spots;  ///< From the end outwards.
  Vec2d tip;                ///< Exactly along the facing, and within half a cell of the last spot.
  double length = 0;        ///< Over the grid.
  bool arrives = false;     ///< It runs all the way to the other end.
};

struct Route {
  TubeState state = TubeState::no_route;
  std::vector<Spot> spots;
  double length = 0;
  Lead out, in;  ///< Their spots are also the route's first and last.
};

class Router {
 public:
  /// `lead` is the least that a tube runs straight out of an airlock, in metres.
  Router(const Heightfield& terrain, double max_grade, double lead);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] const Obstacles& obstacles() const { return obstacles_; }
  [[nodiscard]] std::size_t bytes() const {
    return grid_.bytes() + networks_.bytes() + landmarks_.bytes() + search_.bytes();
  }
  void prepare_landmarks(unsigned count, const std::function<void(double)>& progress);
  /// As Networks::numbered.
  [[nodiscard]] std::vector<std::uint32_t> numbered_networks();

  void add(std::int64_t number, std::span<const Footprint> footprints);
  void remove(std::int64_t number);
  void set_heights(const Heightfield& patch);
  /// Goes on with what edits have left to do. Routes are right without it, but take more work.
  void catch_up(Budget& budget);
  [[nodiscard]] bool caught_up() const { return networks_.settled() && !landmarks_.repairing(); }

  Route route(const End& start, const End& goal, bool partial, Budget& budget);

 private:
  [[nodiscard]] std::optional<Lead> lead_from(const End& end, const End& other) const;
  TubeState reach_nearest(Cell start, Cell& goal, Budget& budget);
  void spread(std::span<const Change> changes);

  double lead_;
  Grid grid_;
  Obstacles obstacles_{grid_};
  Networks networks_{grid_};
  NearestCells nearest_{grid_, networks_};
  Landmarks landmarks_{grid_};
  Search search_{grid_, landmarks_};
};

}  // namespace wayside::tube
