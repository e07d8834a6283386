// The own track and those beside it: where things stand on them, and the rails that they become.
#pragma once

#include <map>

#include <wayside/ihost.hpp>
#include <wayside/railway.hpp>

#include "alignment.hpp"

namespace bve5 {

/// In metres, for a map that sets none.
inline constexpr double usual_gauge = 1.067;
/// Rails are cut at each multiple of this, in metres.
inline constexpr double block_length = 25;

struct Track {
  Offset x;
  Offset y;
  Profile cant{Profile::Shape::half_sine};  ///< In metres. Positive leans right.
  Profile gauge;                            ///< 0 until it is set.
  /// From where to where the map uses it. Its rail runs that far.
  double start = Box::unbounded;
  double end = -Box::unbounded;

  void use(double from, double to) {
    start = std::min({start, from, to});
    end = std::max({end, from, to});
  }
};

/// How a structure follows its track.
struct Fit {
  bool pitches = false;  ///< With the gradient.
  bool rolls = false;    ///< With the cant.
  double span = 0;       ///< It points along the chord of this many metres. For 0 or less, along the tangent.
};

/// Points and frames are in BVE's space.
class Tracks {
 public:
  Alignment alignment;
  Track own;

  /// By its key, in any case. A track needs no declaration.
  Track& operator[](std::string_view key);
  /// The first that the own track is given.
  [[nodiscard]] double gauge() const { return own.gauge.empty() ? usual_gauge : own.gauge.first(); }

  /// After the last statement about a track, and before all that follows here. Distance 0 must lie between the two.
  void survey(v1::IHost& host, double start, double end);

  [[nodiscard]] static Vec3d position(const Track& track, const Alignment::Point& point, double distance);
  [[nodiscard]] Transform frame(const Track& track, double distance, const Fit& fit) const;
  /// By number. A key that is a whole number is its rail's, and the other tracks follow in the order of their keys.
  [[nodiscard]] std::map<std::uint32_t, std::vector<TrackSegment>> rails(v1::IHost& host) const;

 private:
  [[nodiscard]] static Vec3d tangent(const Track& track, const Alignment::Point& point, double distance);
  [[nodiscard]] std::vector<double> cuts_of(const Track& track) const;
  [[nodiscard]] TrackSegment segment(const Track& track, double start, double end) const;

  std::map<std::string, Track> others_;
  std::vector<double> cuts_;  // Of the own track.
};

}  // namespace bve5
