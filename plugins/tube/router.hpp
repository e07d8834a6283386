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
  double height = 0;             ///< Of the tube's underside over the ground, in metres. 0 for as low as it can be.
  bool leaves_ground = false;    ///< Its lead need not follow the ground, so steep ground does not bar that.
  friend bool operator==(const End&, const End&) = default;
};

/// What stops a link.
struct Blockage {
  enum class Cause { edge, no_data, sea, steep, obstacle };
  enum class Part { start_lead, goal_lead, between };

  Cause cause;
  Spot spot;                  ///< The last that can be reached.
  double grade = 0;           ///< If it is steep.
  std::int64_t obstacle = 0;  ///< If it is one.
  Part part = Part::between;
};

/// The straight run out of an end. It has no steps unless that is an airlock.
struct Lead {
  std::vector<Spot> spots;  ///< From the end outwards.
  Vec2d tip;                ///< Exactly along the facing, and within half a cell of the last spot.
  double length = 0;        ///< Over the grid.
  bool arrives = false;     ///< It runs all the way to the other end.
  std::optional<Blockage> blockage;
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
  Router(const Heightfield& terrain, double max_grade, double sea_level, double lead);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] const Obstacles& obstacles() const { return obstacles_; }
  [[nodiscard]] std::size_t bytes() const {
    return grid_.bytes() + networks_.bytes() + landmarks_.bytes() + search_.bytes();
  }
  /// It changes with each edit.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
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
  /// Where an end's lead joins the graph, or stops.
  [[nodiscard]] Spot way_out(const End& end) const { return lead_from(end, {{-1, -1}}).spots.back(); }
  /// What bars the way out of either end, if anything does.
  [[nodiscard]] std::optional<Blockage> blocked_lead(const End& start, const End& goal) const;
  /// For ends on separate networks: what bars the way on from the cell that is nearest to the goal. No budget bounds
  /// the work, but after a partial route it is done already.
  [[nodiscard]] Blockage gap_between(const End& start, const End& goal);

 private:
  [[nodiscard]] Lead lead_from(const End& end, const End& other) const;
  [[nodiscard]] std::optional<Blockage> barred_by_ground(Spot from, Spot to, bool by_grade) const;
  TubeState reach_nearest(Cell start, Cell& goal, Budget& budget);
  void spread(std::span<const Change> changes);

  double lead_;
  std::uint64_t revision_ = 0;
  Grid grid_;
  Obstacles obstacles_{grid_};
  Networks networks_{grid_};
  NearestCells nearest_{grid_, networks_};
  Landmarks landmarks_{grid_};
  Search search_{grid_, landmarks_};
};

}  // namespace wayside::tube
