// The lanes of a roads layer, and the turns that join them through junctions.
#pragma once

#include <wayside/content.hpp>
#include <wayside/math.hpp>

namespace wayside {

/// A road from one junction to the next, with the same lanes all along. It may run over several edges of the graph.
struct Way {
  using Scalar = std::uint32_t;
  std::uint32_t start = 0;  ///< Among the junctions.
  std::uint32_t end = 0;
  std::uint32_t first_point = 0;  ///< With `point_count`, its centre line among the ways' points.
  std::uint32_t point_count = 0;  ///< At least 2. Each of its lanes has as many, and they lie abreast.
  friend constexpr bool operator==(const Way&, const Way&) = default;
};

/// A line to drive along, in the direction of its points. It lies either on a way or in a junction.
struct Lane {
  using Scalar = std::uint32_t;
  static constexpr std::uint32_t none = UINT32_MAX;
  std::uint32_t way = none;
  std::uint32_t junction = none;
  std::uint32_t backward = 0;  ///< 1 if it runs from its way's end to its start.
  std::uint32_t rank = 0;      ///< Among its way's lanes of the same direction, from 0 at the kerb.
  std::uint32_t first_point = 0;
  std::uint32_t point_count = 0;  ///< At least 2.
  friend constexpr bool operator==(const Lane&, const Lane&) = default;
};

enum class TurnKind : std::uint32_t { straight, left, right, u_turn };

/// One path through a junction. All three are lanes, and each starts on the last point of the one before.
struct Turn {
  using Scalar = std::uint32_t;
  std::uint32_t from = 0;
  std::uint32_t through = 0;
  std::uint32_t to = 0;
  TurnKind kind = TurnKind::straight;
  friend constexpr bool operator==(const Turn&, const Turn&) = default;
};

/// In the world's space.
class Lanes : public View {
 public:
  /// Also the name of the child in which a roads layer has it.
  static constexpr std::string_view type_name = "roads.lanes";
  using View::View;

  [[nodiscard]] bool left_hand() const { return value<bool>("left_hand"); }
  [[nodiscard]] std::span<const Way> ways() const { return array<Way>("ways"); }
  [[nodiscard]] std::span<const Lane> lanes() const { return array<Lane>("lanes"); }
  [[nodiscard]] std::span<const Turn> turns() const { return array<Turn>("turns"); }
  /// The middle of each. A dead end is a junction too.
  [[nodiscard]] std::span<const Vec3d> junctions() const { return array<Vec3d>("junctions"); }
  /// For each junction, a node of the roads layer that lies in it, or Lane::none.
  [[nodiscard]] std::span<const std::uint32_t> junction_nodes() const { return array<std::uint32_t>("junction.node"); }
  /// For each lane, in metres.
  [[nodiscard]] std::span<const double> widths() const { return array<double>("lane.width"); }

  [[nodiscard]] std::span<const Vec3d> line(const Lane& lane) const {
    return array<Vec3d>("points").subspan(lane.first_point, lane.point_count);
  }
  [[nodiscard]] std::span<const Vec3d> center_line(const Way& way) const {
    return array<Vec3d>("way.points").subspan(way.first_point, way.point_count);
  }
  /// For each point of a way, the edge of the roads layer that goes on from it. The layer's bridges are numbered on
  /// after its edges.
  [[nodiscard]] std::span<const std::uint32_t> edges(const Way& way) const {
    return array<std::uint32_t>("way.edges").subspan(way.first_point, way.point_count);
  }
};

/// An empty handle if the roads layer has none.
inline Lanes lanes_of(const Content& roads) { return roads.child<Lanes>(Lanes::type_name); }

/// How many lanes a kind of road has. A roads layer may give one for each template, in "template.lane_counts", and for
/// each bridge, in "bridge.lane_counts". With both counts 0, it is not for driving on.
struct LaneCounts {
  using Scalar = std::uint32_t;
  static constexpr std::uint32_t most = 16;  ///< In each direction.
  std::uint32_t forward = 0;                 ///< From an edge's start to its end.
  std::uint32_t backward = 0;
  friend constexpr bool operator==(const LaneCounts&, const LaneCounts&) = default;
};

}  // namespace wayside
