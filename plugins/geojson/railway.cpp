// Each unbroken run of a rail is a line, and each station a point.
#include <wayside/railway.hpp>

#include "layers.hpp"

namespace wayside::geojson_export {

namespace {

constexpr double chord_error = 0.01;  // Metres between a curve and the line that stands for it.
constexpr double widest_joint = 0.5;  // Metres. A rail that jumps further has ended, and starts again.

class TrackTracer {
 public:
  TrackTracer(v1::IHost& host, Collection& collection, const Railway& railway)
      : host_(host), collection_(collection), gauge_(railway.gauge()), line_end_(railway.end()) {}

  void trace(const Rail& rail) {
    for (const TrackSegment& segment : rail.segments()) {
      if (segment.start >= line_end_) break;
      if (!run_.empty() && (segment.start > end_ + 1e-6 || length(segment.origin - run_.back()) > widest_joint)) {
        end_run(rail);
      }
      add(segment);
    }
    if (!run_.empty()) end_run(rail);
  }

 private:
  void add(const TrackSegment& segment) {
    if (run_.empty()) {
      start_ = segment.start;
      run_.push_back(segment.origin);
    }
    end_ = std::min(segment.end, line_end_);
    // A chord of an arc strays from it by its length times its angle, over 8.
    const double wanted = std::ceil(std::sqrt(std::abs(segment.run * segment.turn) / (8 * chord_error)));
    const auto chords = static_cast<std::uint64_t>(std::clamp(wanted, 1.0, 1e15));
    host_.check_limit(Limit::vertices, points_ += chords, "points of track").value();
    collection_.check_room_for(run_.size() + chords);
    for (std::uint64_t i = 1; i <= chords; ++i) {
      const double share = static_cast<double>(i) / static_cast<double>(chords);
      run_.push_back(track_point(segment, std::lerp(segment.start, end_, share), gauge_).position);
    }
  }

  void end_run(const Rail& rail) {
    Properties tags("track");
    tags.add("railway", "rail").add("rail", rail.number()).add("gauge", gauge_ * 1000);
    collection_.add_line(tags.add("start", start_).add("end", end_), run_);
    run_.clear();
  }

  v1::IHost& host_;
  Collection& collection_;
  double gauge_;
  double line_end_;
  std::vector<Vec3d> run_;
  double start_ = 0;  // With end_, the track positions of run_.
  double end_ = 0;
  std::uint64_t points_ = 0;
};

}  // namespace

void add_railway(v1::IHost& host, Collection& collection, const Content& layer) {
  const Railway railway(layer);
  TrackTracer tracer(host, collection, railway);
  for (const Rail& rail : railway.rails()) tracer.trace(rail);
  const Rail first = railway.rail(0);
  for (const Station& station : railway.stations()) {
    Properties tags("station");
    tags.add("railway", "station").add("name", station.name).add("track_position", station.track_position);
    collection.add_point(tags, first.at(station.track_position).position);
  }
}

}  // namespace wayside::geojson_export
