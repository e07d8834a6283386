#include <numeric>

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
  return {position.lane, std::clamp(position.along, 0.0, index.lengths[position.lane])};
}

template <class T>
T at_station(std::span<const T> values, const Lane& lane, double station) {
  const std::size_t whole = lane.first_point + static_cast<std::size_t>(station);
  const double share = station - std::floor(station);
  return share == 0 ? values[whole] : values[whole] + (values[whole + 1] - values[whole]) * share;
}

LaneLists successors_of(const Lanes& lanes) {
  std::vector<LaneLists::Member> members;
  members.reserve(2 * lanes.turns().size());
  for (const Turn& turn : lanes.turns()) {
    members.emplace_back(turn.from, turn.through);
    members.emplace_back(turn.through, turn.to);
  }
  return {lanes.lanes().size(), members};
}

LaneLists carriageways_of(const Lanes& lanes) {
  std::vector<LaneLists::Member> members;
  for (std::uint32_t number = 0; const Lane& lane : lanes.lanes()) {
    if (lane.way != Lane::none) members.emplace_back(2 * lane.way + lane.backward, number);
    ++number;
  }
  return {2 * lanes.ways().size(), members};
}

}  // namespace

LaneLists::LaneLists(std::size_t count, std::span<const Member> members) : firsts_(count + 1), lanes_(members.size()) {
  for (const auto& [list, lane] : members) ++firsts_[list];
  std::partial_sum(firsts_.begin(), firsts_.end(), firsts_.begin());
  for (const auto& [list, lane] : members) lanes_[--firsts_[list]] = lane;
}

LaneIndex::LaneIndex(Lanes content)
    : record(std::move(content)),
      lanes(record.lanes()),
      points(record.array<Vec3d>("points")),
      alongs(points.size()),
      lengths(lanes.size()),
      starts(lanes.size()),
      successors(successors_of(record)),
      carriageways(carriageways_of(record)),
      tree(record) {
  for (std::uint32_t number = 0; number < lanes.size(); ++number) {
    const Lane& lane = lanes[number];
    starts[number] = points[lane.first_point];
    for (std::size_t i = lane.first_point + 1; i < lane.first_point + lane.point_count; ++i) {
      alongs[i] = lengths[number] += length(points[i] - points[i - 1]);
    }
    if (!std::isfinite(lengths[number])) {
      throw Failure({Status::invalid, host::concat("lane ", number, " is too long to measure")});
    }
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

std::optional<LaneRoute> LaneMap::route(LanePosition start, LanePosition end) const {
  return scene::shortest_route(*index_, scene::on_its_lane(*index_, start), scene::on_its_lane(*index_, end));
}

}  // namespace wayside
