// Lays tubes on a site: takes a link or a path through the stages, and seals what comes out.
#pragma once

#include "problems.hpp"
#include "traverse.hpp"

namespace wayside::tube {

/// What to do with one link or path.
struct Order {
  bool partial = false;
  bool mesh = true;
  std::int64_t budget = 0;            ///< 0 for no limit.
  std::optional<std::int64_t> place;  ///< The obstacle that the tube joins, if it is found.
  std::string name;                   ///< Of that obstacle, if not "tube" and its number.
  bool thorough = false;              ///< It is not for one frame, so time goes into finding and mending faults.
};

class Works {
 public:
  Works(Site& site, const Parameters& parameters);

  Tube link(v1::IHost& host, const End& start, const End& goal, const Order& order);
  /// Rows of x, y and z.
  Tube follow(v1::IHost& host, const Numbers& path, const Order& order);
  /// The end, with whether its lead leaves the ground.
  [[nodiscard]] End as_built(const End& end) const;

 private:
  struct Draft {
    TubeData tube;
    Sweep sweep;
    std::vector<Problem> problems;
  };
  /// What a search for a traverse is kept for.
  struct Question {
    End start, goal;
    std::uint64_t revision = 0;
    friend bool operator==(const Question&, const Question&) = default;
  };

  Draft lay(v1::IHost& host, const End& start, const End& goal, const Order& order, double turn_cost);
  Problem why_not(const End& start, const End& goal, const Order& order);
  Traverse::State search(const Question& question, const Route& route, double turn_cost, Budget& budget);
  void adopt_traverse(Traverse::State state, const End& start, const End& goal, Draft& draft) const;
  void shape(v1::IHost& host, const Route& route, const End& start, const End& goal, Draft& draft) const;
  void lay_on_ground(v1::IHost& host, std::span<const Station> stations, Draft& draft) const;
  Tube finish(v1::IHost& host, Draft draft, const Order& order);

  Site& site_;
  std::optional<double> turn_cost_;
  Question question_;
  std::optional<Traverse> traverse_;
  bool minds_ways_ = false;  // The traverse does.
};

}  // namespace wayside::tube
