// A railway: the layer of a world that a train simulator drives on.
#pragma once

#include <map>

#include <wayside/railway/ambience.hpp>
#include <wayside/railway/events.hpp>
#include <wayside/railway/records.hpp>
#include <wayside/railway/service.hpp>
#include <wayside/railway/signalling.hpp>
#include <wayside/railway/track.hpp>

namespace wayside {

/// What the track ranges of the world's placements mean. With either of the last two, a placement is drawn while its
/// range overlaps the camera's track position widened by the viewing distance.
enum class Disposal : std::uint32_t {
  distance,  ///< Nothing: only distance decides what is seen.
  legacy,    ///< Each range is one block, whatever the object's size, and the scenery may rely on that to hide things.
  accurate,  ///< Each range covers its object.
};

namespace detail {
struct RailLink {
  using Scalar = std::uint32_t;
  std::uint32_t number = 0;
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};
struct EventLink {
  using Scalar = std::uint32_t;
  EventKind kind = EventKind::speed_limit;
  std::uint32_t index = 0;
};
}  // namespace detail

/// Get it with `world.layer<Railway>()`. Positions along the line are track positions: metres along rail 0.
class Railway : public View {
 public:
  static constexpr std::string_view type_name = "railway";
  using View::View;

  /// In metres.
  [[nodiscard]] double gauge() const { return value<double>("gauge"); }
  /// The length of track that repeating scenery is made for, in metres.
  [[nodiscard]] double block_length() const { return value<double>("block_length"); }
  [[nodiscard]] Disposal disposal() const { return value<Disposal>("disposal"); }
  /// Where the line starts and ends. Rail 0 may run on beyond the end, so that the driver sees no edge.
  [[nodiscard]] double start() const { return rail(0).start(); }
  [[nodiscard]] double end() const { return value<double>("end"); }

  /// The rail of that number, which is empty if there is none. Rail 0 is the player's, and has no gaps.
  [[nodiscard]] Rail rail(std::uint32_t number) const {
    const auto links = array<detail::RailLink>("rails");
    const auto found = std::partition_point(links.begin(), links.end(),
                                            [&](const detail::RailLink& link) { return link.number < number; });
    if (found == links.end() || found->number != number) return {};
    return {*this, number, array<TrackSegment>("segments").subspan(found->first, found->count), gauge()};
  }
  /// In order of number.
  [[nodiscard]] std::vector<Rail> rails() const {
    std::vector<Rail> list;
    for (const detail::RailLink& link : array<detail::RailLink>("rails")) list.push_back(rail(link.number));
    return list;
  }

  /// The events that a train meets, in that order, as it moves between two positions in either direction. The lower
  /// position is included and the higher is not, so the steps of a run meet each event once.
  [[nodiscard]] std::vector<TrackEvent> events(double from = -Box::unbounded, double to = Box::unbounded) const {
    std::vector<TrackEvent> list;
    events(from, to, list);
    return list;
  }
  /// The same into a list that is kept from frame to frame, so that nothing is allocated.
  void events(double from, double to, std::vector<TrackEvent>& list) const {
    const auto keys = array<TrackKey<double>>("event.key");
    const auto links = array<detail::EventLink>("event.link");
    auto key = std::partition_point(keys.begin(), keys.end(),
                                    [&](const TrackKey<double>& each) { return each.position < (std::min)(from, to); });
    list.clear();
    for (; key != keys.end() && key->position < (std::max)(from, to); ++key) {
      const detail::EventLink& link = links[static_cast<std::size_t>(key - keys.begin())];
      list.push_back({key->position, link.kind, link.index, key->value});
    }
    if (to < from) std::reverse(list.begin(), list.end());
  }
  /// The last event of a kind at or before a position: the speed limit in force, say.
  [[nodiscard]] std::optional<TrackEvent> last_event(EventKind kind, double position) const {
    const auto keys = array<TrackKey<double>>("event.key");
    const auto links = array<detail::EventLink>("event.link");
    const auto after = std::partition_point(keys.begin(), keys.end(),
                                            [&](const TrackKey<double>& key) { return key.position <= position; });
    for (auto i = static_cast<std::size_t>(after - keys.begin()); i-- > 0;) {
      if (links[i].kind == kind) return TrackEvent{keys[i].position, kind, links[i].index, keys[i].value};
    }
    return std::nullopt;
  }

  /// In track order.
  [[nodiscard]] RecordList<Station> stations() const { return RecordList<Station>(*this); }
  /// In track order. Section 0 is the track before the first boundary, and has no event.
  [[nodiscard]] RecordList<Section> sections() const { return RecordList<Section>(*this); }
  [[nodiscard]] RecordList<Signal> signals() const { return RecordList<Signal>(*this); }
  [[nodiscard]] RecordList<Beacon> beacons() const { return RecordList<Beacon>(*this); }
  [[nodiscard]] RecordList<TrackSound> sounds() const { return RecordList<TrackSound>(*this); }
  [[nodiscard]] RecordList<Marker> markers() const { return RecordList<Marker>(*this); }
  [[nodiscard]] RecordList<PointOfInterest> points_of_interest() const { return RecordList<PointOfInterest>(*this); }
  [[nodiscard]] RecordList<Switch> switches() const { return RecordList<Switch>(*this); }
  [[nodiscard]] Service service() const { return detail::read_record<Service>(child(Service::type_name)); }

  /// The index of the section that holds a position.
  [[nodiscard]] std::uint32_t section_at(double position) const {
    return last_event(EventKind::section, position).value_or(TrackEvent()).index;
  }
  /// Every section's aspect, given the indices of those that are occupied or held at stop.
  [[nodiscard]] std::vector<std::uint32_t> aspects(std::span<const std::uint32_t> blocked = {}) const {
    std::vector<std::uint32_t> shown;
    aspects(blocked, shown);
    return shown;
  }
  /// The same into a list that is kept from frame to frame, so that nothing is allocated.
  void aspects(std::span<const std::uint32_t> blocked, std::vector<std::uint32_t>& shown) const {
    const auto all = children(Section::type_name);
    shown.resize(all.size());
    std::size_t clear = UINT32_MAX;
    std::uint32_t next = UINT32_MAX;
    for (std::size_t i = all.size(); i-- > 0;) {
      clear = std::find(blocked.begin(), blocked.end(), i) == blocked.end() ? clear + 1 : 0;
      const Content section = Content::share(all[i].content);
      next = shown[i] =
          detail::aspect_among(section.array<std::uint32_t>("aspects"), section.value<AspectRule>("rule"), clear, next);
    }
  }
  /// The speed that an aspect allows, in m/s. Infinite for no limit.
  [[nodiscard]] double aspect_speed(std::uint32_t aspect) const {
    for (const AspectSpeed& each : array<AspectSpeed>("aspect_speeds")) {
      if (each.aspect == aspect) return each.speed;
    }
    return Box::unbounded;
  }

  [[nodiscard]] Ambience ambience() const { return detail::read_record<Ambience>(child(Ambience::type_name)); }
  [[nodiscard]] Fog fog_at(double position) const { return value_at(array<TrackKey<Fog>>("fog"), position, Fog()); }
  /// How light it is in the cab, from 0 in a dark tunnel to 1.
  [[nodiscard]] double brightness_at(double position) const {
    return value_at(array<TrackKey<double>>("brightness"), position, 1.0);
  }
  /// In track order.
  [[nodiscard]] RecordList<Background> backgrounds() const { return RecordList<Background>(*this); }
  /// The first background also shows before its own position.
  [[nodiscard]] std::optional<Background> background_at(double position) const {
    const auto all = children(Background::type_name);
    if (all.empty()) return std::nullopt;
    const auto after = std::partition_point(all.begin() + 1, all.end(), [&](const wayside_child& each) {
      return Content::share(each.content).value<double>("track_position") <= position;
    });
    return detail::read_record<Background>(Content::share((after - 1)->content));
  }
};

/// A railway that can still be changed. make_railway seals it.
struct RailwayData {
  double gauge = 1.435;
  double block_length = 25;
  Disposal disposal = Disposal::distance;
  std::optional<double> end{};                                 ///< If unset, where rail 0 ends.
  std::map<std::uint32_t, std::vector<TrackSegment>> rails{};  ///< By number. There must be a rail 0.
  /// In any order. Those of stations, stops, sections, signals and points of interest are added for you.
  std::vector<TrackEvent> events{};
  std::vector<Station> stations{};
  std::vector<Section> sections{};
  std::vector<Signal> signals{};
  std::vector<Beacon> beacons{};
  std::vector<TrackSound> sounds{};
  std::vector<Marker> markers{};
  std::vector<PointOfInterest> points_of_interest{};
  std::vector<Switch> switches{};
  std::vector<AspectSpeed> aspect_speeds{};
  Service service{};
  Ambience ambience{};
  std::vector<TrackKey<Fog>> fog{};
  std::vector<TrackKey<double>> brightness{};
  std::vector<Background> backgrounds{};
};

namespace detail {

/// By position. Those at one position stay in the order in which they are added here.
inline std::multimap<double, TrackEvent> all_events(const RailwayData& data) {
  std::multimap<double, TrackEvent> events;
  const auto add_one = [&](const TrackEvent& event) { events.emplace_hint(events.end(), event.position, event); };
  const auto add = [&](const auto& parts, EventKind kind, std::uint32_t first) {
    for (std::uint32_t i = first; i < parts.size(); ++i) add_one({parts[i].track_position, kind, i});
  };
  add(data.sections, EventKind::section, 1);
  add(data.signals, EventKind::signal, 0);
  add(data.stations, EventKind::station, 0);
  for (std::uint32_t i = 0; i < data.stations.size(); ++i) {
    for (const Stop& stop : data.stations[i].stops) add_one({stop.position, EventKind::stop, i});
  }
  add(data.points_of_interest, EventKind::point_of_interest, 0);
  std::for_each(data.events.begin(), data.events.end(), add_one);
  return events;
}

inline void add_rails(Builder& builder, const RailwayData& data) {
  std::vector<RailLink> links;
  std::uint32_t total = 0;
  for (const auto& [number, segments] : data.rails) {
    links.push_back({number, total, static_cast<std::uint32_t>(segments.size())});
    total += links.back().count;
  }
  auto into = builder.allocate<TrackSegment>("segments", total).begin();
  for (const auto& [number, segments] : data.rails) into = std::copy(segments.begin(), segments.end(), into);
  const bool has_track = !data.rails.empty() && !data.rails.begin()->second.empty();
  builder.copy("rails", links).value("end", data.end.value_or(has_track ? data.rails.begin()->second.back().end : 0));
}

}  // namespace detail

inline Result<Railway> make_railway(Store& store, const RailwayData& data) try {
  Builder builder(store, Railway::type_name);
  builder.value("gauge", data.gauge).value("block_length", data.block_length).value("disposal", data.disposal);
  builder.copy("aspect_speeds", data.aspect_speeds).copy("fog", data.fog).copy("brightness", data.brightness);
  detail::add_rails(builder, data);

  const auto events = detail::all_events(data);
  const auto keys = builder.allocate<TrackKey<double>>("event.key", events.size());
  const auto links = builder.allocate<detail::EventLink>("event.link", events.size());
  for (std::size_t i = 0; const auto& [position, event] : events) {
    keys[i] = {position, event.value};
    links[i++] = {event.kind, event.index};
  }

  const auto add = [&]<class Item>(const Item& item) {
    builder.add(Item::type_name, detail::seal_record(store, item));
  };
  const auto add_lists = [&](const auto&... lists) { (std::for_each(lists.begin(), lists.end(), add), ...); };
  add(data.ambience);
  add(data.service);
  add_lists(data.backgrounds, data.beacons, data.markers, data.points_of_interest, data.sections, data.signals,
            data.sounds, data.stations, data.switches);
  return builder.seal<Railway>();
} catch (const Failure& failure) {
  return failure.error();
}

}  // namespace wayside
