// Moving a step's result. A layer keeps positions in its data as well as in its placements, and both must move.
#include <wayside/railway.hpp>
#include <wayside/roads.hpp>
#include <wayside/tubes.hpp>
#include <wayside/water_routes.hpp>

#include "recipe.hpp"

namespace wayside::recipe {

namespace {

class Mover {
 public:
  Mover(Store& store, const Move& move) : store_(store), move_(move), transform_(standing(move.offset, move.yaw)) {}

  [[nodiscard]] Content operator()(const Content& from) const {
    Record record{from, Builder(store_, from)};
    if (from.is(World::type_name)) {
      children(record, "layer");
    } else if (from.is(Roads::type_name)) {
      points(record, {"nodes", "points", "finding.position"});
      each<std::array<Vec3d, 2>>(record, "bridge.ends",
                                 [&](auto& ends) { ends = {transform_.point(ends[0]), transform_.point(ends[1])}; });
    } else if (from.is(Railway::type_name)) {
      railway(record);
    } else if (from.is(Signal::type_name) || from.is(TrackSound::type_name)) {
      points(record, {"position"});
    } else if (from.is(PointOfInterest::type_name)) {
      each<Transform>(record, "view", [&](Transform& view) { view = transform_ * view; });
    } else {
      on_a_grid(record);
    }
    each<Transform>(record, "placed.transform", [&](Transform& placed) { placed = transform_ * placed; });
    auto sealed = record.to.seal();
    if (!sealed) reject(move_.line, "this moves it too far: " + sealed.error().message);
    return *std::move(sealed);
  }

 private:
  struct Record {
    const Content& from;
    Builder to;
  };

  template <class T, class Change>
  static void each(Record& record, std::string_view name, Change change) {
    const auto old = record.from.array<T>(name);
    if (old.empty()) return;
    const auto made = record.to.allocate<T>(name, old.size());
    std::copy(old.begin(), old.end(), made.begin());
    std::for_each(made.begin(), made.end(), change);
  }

  void points(Record& record, std::initializer_list<std::string_view> names) const {
    for (const std::string_view name : names) {
      each<Vec3d>(record, name, [&](Vec3d& point) { point = transform_.point(point); });
    }
  }

  void children(Record& record, std::string_view name) const {
    record.to.remove(name);
    for (const Content& child : record.from.child_list(name)) record.to.add(name, (*this)(child));
  }

  void railway(Record& record) const {
    each<TrackSegment>(record, "segments", [&](TrackSegment& segment) {
      segment.origin = transform_.point(segment.origin);
      segment.heading -= move_.yaw;  // Headings run clockwise.
    });
    for (const std::string_view part : {Signal::type_name, TrackSound::type_name, PointOfInterest::type_name}) {
      children(record, part);
    }
  }

  void on_a_grid(Record& record) const {
    const Content& from = record.from;
    if (from.is(Heightfield::type_name)) {
      const Vec3d by = move_.offset;
      each<Vec2d>(record, "origin", [&](Vec2d& origin) { origin = origin + Vec2d{by.x, by.z}; });
      each<double>(record, "sea_level", [&](double& level) { level += by.y; });
      if (by.y != 0) each<float>(record, "heights", [&](float& height) { height += static_cast<float>(by.y); });
    } else if (from.is(TerritoryMap::type_name) || from.is(Tube::type_name)) {
      points(record, {"origin", "points", "crossings"});
    } else if (from.is(WaterRoutes::type_name) || from.is(Tubes::type_name)) {
      children(record, "map");
      children(record, "tube");
    } else {
      reject(move_.line, "a step can move only a world or a layer of a bundled type, and this is of type '" +
                             std::string(from.type()) + "'; give it a name, and put it there with [[place]]");
    }
    if (move_.yaw != 0) {
      reject(move_.line, "'" + std::string(from.type()) +
                             "' lies on a grid, which cannot turn; remove 'yaw', keep another layer alone with "
                             "'layer', or turn what is drawn with [[place]]");
    }
  }

  Store& store_;
  Move move_;
  Transform transform_;
};

}  // namespace

Content moved(Store& store, const Content& content, const Move& move) { return Mover(store, move)(content); }

}  // namespace wayside::recipe
