// Where centre lines touch or cross one another in plan.
#pragma once

#include "buckets.hpp"
#include "network.hpp"

namespace wayside::paving {

/// Lines that come this near, in metres, touch.
constexpr double touching = 0.05;
/// Roads whose heights differ by less than this, in metres, are on one level.
constexpr double one_level = 4;

/// The share of the way from `from` to `to` that is nearest to `point`, from 0 to 1.
double nearest_share(Vec2d point, Vec2d from, Vec2d to);
/// The shares of the way along two segments at which they cross.
std::optional<Vec2d> crossing_shares(Vec2d a, Vec2d b, Vec2d c, Vec2d d);

/// A place on a way.
struct Place {
  std::uint32_t way = 0;
  double distance = 0;
  Point point{};
  Vec2d heading{};
  bool at_end = false;
};

struct Contact {
  Place first, second;

  /// Whether one passes over the other. Without heights, that is where they rest on different things.
  [[nodiscard]] bool separate(const Network& network) const;
};

/// The segments of a network, which must not change while this is used.
class Segments {
 public:
  explicit Segments(const Network& network);

  /// On each segment that is within `reach` of a point, the nearest place.
  [[nodiscard]] std::vector<Place> around(Vec2d point, double reach) const;
  /// All but those of ways that end at one node. A contact at a point of a line may be listed several times.
  [[nodiscard]] std::vector<Contact> contacts(v1::IHost& host) const;
  [[nodiscard]] double length_of(std::uint32_t way) const { return along_[way].back(); }
  [[nodiscard]] double widest_half() const { return widest_half_; }

 private:
  struct Segment {
    std::uint32_t way, index;
    Vec2d from, to;
  };

  [[nodiscard]] Place place(const Segment& segment, double share) const;
  void add_contacts(const Segment& a, const Segment& b, std::vector<Contact>& found) const;

  const Network& network_;
  std::vector<std::vector<double>> along_;
  std::vector<Segment> segments_;
  Buckets buckets_{24};
  double widest_half_ = 0;
};

/// Where one way passes over another, which is `second`. Each is listed once.
std::vector<Contact> overpasses(const Network& network, std::span<const Contact> contacts);
/// How far along `upper`, to either side of an overpass, it is within `room` metres of the lower road's kerbs.
double overpass_reach(const Network& network, const Contact& overpass, double room);

}  // namespace wayside::paving
