// A terrain and what stands on it, set up from the plugin's parameters. The generator and the session both work on one.
#pragma once

#include <wayside/ihost.hpp>

#include "shape.hpp"

namespace wayside::tube {

/// What to do with one link or path.
struct Order {
  bool partial = false;
  bool mesh = true;
  std::int64_t budget = 0;            ///< 0 for no limit.
  std::optional<std::int64_t> place;  ///< The obstacle that the tube joins, if it is found.
};

/// Each function throws Failure for what it cannot use, and then has changed nothing.
class Site {
 public:
  Site(v1::IHost& host, const Parameters& parameters);

  [[nodiscard]] Router& router() { return router_; }

  /// The end at a column and row, which is an airlock if one was declared there. `name` starts the error's message.
  [[nodiscard]] End end_at(std::span<const double> cell, const std::function<std::string()>& name) const;
  Tube link(v1::IHost& host, const End& start, const End& goal, const Order& order);
  /// Rows of x, y and z.
  Tube follow(v1::IHost& host, const Numbers& path, const Order& order);
  /// Rows of x, z, width, depth and facing.
  [[nodiscard]] std::vector<Footprint> footprints_of(v1::IHost& host, const Numbers& buildings) const;

 private:
  Tube finish(v1::IHost& host, TubeData tube, std::span<const Station> stations, const Order& order);
  void build(v1::IHost& host, std::span<const Station> stations, TubeData& tube) const;
  [[nodiscard]] std::vector<Footprint> footprints_of(std::span<const Station> stations) const;

  Style style_;
  Router router_;
  std::array<Content, 2> materials_;
  std::unordered_map<Cell, double> airlocks_;
};

/// Such as "[3, 4.5]".
std::string spell(std::span<const double> numbers);

}  // namespace wayside::tube
