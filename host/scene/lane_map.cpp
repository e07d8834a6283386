#include <wayside/world.hpp>

#include "platform/message.hpp"
#include "scene/lane_index.hpp"

namespace wayside {

namespace scene {

namespace {

Lanes lanes_in(const Content& content) {
  if (const auto lanes = content.as<Lanes>()) return *lanes;
  std::vector<Content> layers = World(content).layers();
  layers.push_back(content);
  for (const Content& layer : layers) {
    if (const auto lanes = lanes_of(layer).as<Lanes>()) return *lanes;
  }
  throw Failure({Status::invalid, host::concat("this content, of type '", content.type(),
                                               "', has no lanes; the generator 'lanes' adds them to a roads layer")});
}

LanePosition on_its_lane(const LaneIndex& index, LanePosition position) {
  if (position.lane >= index.lanes.size()) {
    throw Failure({Status::invalid,
                   host::concat("there is no lane ", position.lane, ", since there are only ", index.lanes.size())});
  }
  if (std::isnan(position.along)) throw Failure({Status::invalid, "a distance along a lane is not a number"});
  return {position.lane, std::clamp(position.along, 0.0, index.length_of(position.lane))};
}

template <class T>
T at_station(std::span<const T> values, const Lane& lane, double station) {
  const std::size_t whole = lane.first_point + static_cast<std::size_t>(station);
  const double share = station - std::floor(station);
  return share == 0 ? values[whole] : values[whole] + (values[whole + 1] - values[whole]) * share;
}

}  // namespace

LaneIndex::LaneIndex(Lanes content)
    : record(std::move(content)),
      lanes(record.lanes()),
      points(record.array<Vec3d>("points")),
      alongs(points.size()),
      successors(lanes.size()),
      carriageways(2 * record.ways().size()),
      tree(record) {
  for (std::uint32_t number = 0; number < lanes.size(); ++number) {
    const Lane& lane = lanes[number];
    for (std::size_t i = lane.first_point + 1; i < lane.first_point + lane.point_count; ++i) {
      alongs[i] = alongs[i - 1] + length(points[i] - points[i - 1]);
    }
    if (!std::isfinite(length_of(number))) {
      throw Failure({Status::invalid, host::concat("lane ", number, " is too long to measure")});
    }
    if (lane.way != Lane::none) carriageways[2 * lane.way + lane.backward].push_back(number);
  }
  for (const Turn& turn : record.turns()) {
    successors[turn.from].push_back(turn.through);
    successors[turn.through].push_back(turn.to);
  }
}

double LaneIndex::station_at(LanePosition position) const {
  const auto own = std::span(alongs).subspan(lanes[position.lane].first_point, lanes[position.lane].point_count);
  const auto next = std::upper_bound(own.begin() + 1, own.end(), position.along);
  const auto whole = static_cast<double>(next - own.begin() - 1);
  return next == own.end() ? whole : whole + (position.along - next[-1]) / (*next - next[-1]);
}

double LaneIndex::along_at(std::uint32_t lane, double station) const {
  return at_station<double>(alongs, lanes[lane], station);
}

Vec3d LaneIndex::point_at(std::uint32_t lane, double station) const { return at_station(points, lanes[lane], station); }

std::span<const std::uint32_t> LaneIndex::carriageway(const std::uint32_t& lane) const {
  if (lanes[lane].way == Lane::none) return {&lane, 1};
  return carriageways[2 * lanes[lane].way + lanes[lane].backward];
}

}  // namespace scene

LaneMap::LaneMap(const Content& content) : index_(std::make_shared<scene::LaneIndex>(scene::lanes_in(content))) {}

const Lanes& LaneMap::lanes() const { return index_->record; }

std::optional<LanePoint> LaneMap::nearest(Vec3d point, Vec3d heading) const {
  const auto hit = index_->tree.nearest(point, heading);
  if (!hit) return std::nullopt;
  const Vec3d step = index_->points[hit->point + 1] - index_->points[hit->point];
  return LanePoint{{hit->lane, index_->alongs[hit->point] + length(step) * hit->share},
                   index_->points[hit->point] + step * hit->share,
                   unit(step),
                   hit->distance};
}

std::optional<LaneRoute> LaneMap::route(LanePosition from, LanePosition to) const {
  return scene::shortest_route(*index_, scene::on_its_lane(*index_, from), scene::on_its_lane(*index_, to));
}

}  // namespace wayside
