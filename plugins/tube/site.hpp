// A terrain and what stands on it, set up from the plugin's parameters. The generator and the session both work on one.
#pragma once

#include <wayside/ihost.hpp>

#include "airspace.hpp"

namespace wayside::tube {

/// The bound of any position or size, in metres.
constexpr double furthest = 1e9;

[[noreturn]] inline void reject(std::string message) { throw Failure({Status::invalid, std::move(message)}); }

/// Each function throws Failure for what it cannot use, and then has changed nothing.
class Site {
 public:
  /// With `avoids_tubes`, those of the surroundings are obstacles.
  Site(v1::IHost& host, const Parameters& parameters, bool avoids_tubes);

  [[nodiscard]] Router& router() { return router_; }
  [[nodiscard]] const Grid& grid() const { return router_.grid(); }
  [[nodiscard]] const Style& style() const { return style_; }
  [[nodiscard]] const Ways& ways() const { return ways_; }
  [[nodiscard]] Airspace airspace() const { return {router_, style_, &ways_}; }
  /// For straights, and for turns.
  [[nodiscard]] const std::array<Content, 2>& materials() const { return materials_; }
  [[nodiscard]] const std::map<Cell, End>& airlocks() const { return airlocks_; }

  /// The end at a column and row, which is an airlock if one was declared there. `name` starts the error's message.
  [[nodiscard]] End end_at(std::span<const double> cell, const std::function<std::string()>& name) const;
  /// Rows of x, z, width, depth and facing.
  [[nodiscard]] std::vector<Footprint> footprints_of(v1::IHost& host, const Numbers& buildings) const;

  /// `name` is for messages, such as "building 3".
  void add(std::int64_t number, const std::string& name, std::span<const Footprint> footprints);
  void remove(std::int64_t number);
  [[nodiscard]] std::string name_of(std::int64_t number) const;
  /// An end that is no airlock, and lies in a placed object, is meant to. Those objects are away during `work`.
  void without_objects_at(const End& start, const End& goal, const std::function<void()>& work);

 private:
  void read_airlocks(const Parameters& parameters);

  Style style_;
  Router router_;
  Ways ways_;
  std::array<Content, 2> materials_;
  std::map<Cell, End> airlocks_;
  std::unordered_map<std::int64_t, std::string> names_;
  std::vector<std::pair<std::int64_t, Footprint>> objects_;
};

}  // namespace wayside::tube
