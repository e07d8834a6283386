// The rules of a railway and of its parts.
#include <wayside/railway.hpp>

#include "content/rules.hpp"

namespace wayside::host {

namespace {

/// Holds each field of a part to its type.
struct FieldRules {
  const Inspection& record;

  template <class T>
  void operator()(std::string_view name, const T& /*field*/) const {
    record.optional<T>(name);
  }
  template <class T>
  void operator()(std::string_view name, const std::optional<T>& /*field*/) const {
    record.optional<T>(name);
  }
  template <class T>
  void operator()(std::string_view name, const std::vector<T>& /*field*/) const {
    static_cast<void>(record.array<T>(name));
  }
  void operator()(std::string_view name, const std::string& /*field*/) const { record.text(name); }
  void operator()(std::string_view name, const Reference& /*field*/, std::string_view kind) const {
    record.references(name, kind, 1);
  }
};

template <class Part>
void check_fields(const Inspection& record) {
  const Part part;
  Part::fields(part, FieldRules{record});
}

template <class Enum>
void check_choice(const Inspection& record, std::string_view name, Enum last) {
  record.index(name, record.content().value<std::uint32_t>(name), static_cast<std::uint64_t>(last) + 1);
}

template <class Keyed>
bool in_track_order(std::span<const Keyed> list) {
  return std::is_sorted(list.begin(), list.end(),
                        [](const Keyed& a, const Keyed& b) { return a.position < b.position; });
}

void check_station(const Inspection& record) {
  check_fields<Station>(record);
  check_choice(record, "calling", Calling::others_only);
  check_choice(record, "onward", Onward::jump);
  check_choice(record, "doors", Doors::both);
  record.require(in_track_order(record.array<Stop>("stops")), "its stops are not in track order");
}

void check_service(const Inspection& record) {
  check_fields<Service>(record);
  check_choice(record, "start_state", StartState::switched_off);
}

void check_section(const Inspection& record) {
  check_fields<Section>(record);
  check_choice(record, "rule", AspectRule::above_next);
  const auto aspects = record.array<std::uint32_t>("aspects");
  record.require(!aspects.empty(), "it has no aspects");
  record.require(record.content().value<AspectRule>("rule") != AspectRule::above_next ||
                     std::is_sorted(aspects.begin(), aspects.end()),
                 "its rule needs its aspects in ascending order");
}

void check_background(const Inspection& record) {
  check_fields<Background>(record);
  record.require(record.content().value("repeats", 1.0) > 0, "'repeats' must be above 0");
}

void check_segments(const Inspection& record, std::span<const TrackSegment> segments, bool gaps_allowed) {
  const TrackSegment* previous = nullptr;
  for (const TrackSegment& segment : segments) {
    record.require(segment.start < segment.end, "a segment must end after it starts");
    record.require(segment.run >= 0, "a segment's run is negative");
    if (previous != nullptr) {
      record.require(previous->end <= segment.start, "a rail's segments overlap, or are not in track order");
      record.require(gaps_allowed || previous->end == segment.start, "rail 0 has a gap");
    }
    previous = &segment;
  }
}

void check_rails(const Inspection& record) {
  const auto segments = record.array<TrackSegment>("segments");
  const auto rails = record.array<detail::RailLink>("rails");
  record.require(!rails.empty() && rails.front().number == 0 && rails.front().count > 0, "it has no rail 0");
  for (std::size_t i = 0; i < rails.size(); ++i) {
    const detail::RailLink& rail = rails[i];
    record.require(i == 0 || rails[i - 1].number < rail.number, "its rails are not in order of number");
    record.index("rails", std::uint64_t{rail.first} + rail.count, segments.size() + 1);
    check_segments(record, segments.subspan(rail.first, rail.count), rail.number != 0);
  }
}

/// The type of the parts that an event's index counts, if any.
std::string_view indexed_part(EventKind kind) {
  switch (kind) {
    case EventKind::section:
      return Section::type_name;
    case EventKind::signal:
      return Signal::type_name;
    case EventKind::beacon:
      return Beacon::type_name;
    case EventKind::station:
    case EventKind::stop:
      return Station::type_name;
    case EventKind::sound:
      return TrackSound::type_name;
    case EventKind::marker_start:
    case EventKind::marker_end:
      return Marker::type_name;
    case EventKind::point_of_interest:
      return PointOfInterest::type_name;
    case EventKind::rail_switch:
      return Switch::type_name;
    default:
      return {};
  }
}

/// Gives their number.
std::size_t check_events(const Inspection& record, std::string_view key_name, std::string_view link_name) {
  const auto keys = record.array<TrackKey<double>>(key_name);
  record.require(in_track_order(keys), "its events are not in track order");
  for (const detail::EventLink& link : record.exactly<detail::EventLink>(link_name, keys.size())) {
    const std::string_view part = indexed_part(link.kind);
    if (!part.empty()) record.index(link_name, link.index, record.content().children(part).size());
  }
  return keys.size();
}

void check_part_order(const Inspection& record, std::string_view part) {
  double last = -Box::unbounded;
  for (const Content& each : record.content().child_list(part)) {
    const auto position = each.value<double>("track_position");
    if (position < last) record.reject("its '" + std::string(part) + "' children are not in track order");
    last = position;
  }
}

/// In parts of type `from`, the array `name` counts parts of type `to`.
void check_part_indices(const Inspection& record, std::string_view from, std::string_view name, std::string_view to) {
  const std::size_t count = record.content().children(to).size();
  for (const Content& each : record.content().child_list(from)) {
    for (const std::uint32_t index : each.array<std::uint32_t>(name)) record.index(name, index, count);
  }
}

void check_parts(const Inspection& record) {
  for (const std::string_view part : {Ambience::type_name, Service::type_name}) record.children(part, part, 1);
  for (const std::string_view part : {Beacon::type_name, Marker::type_name, PointOfInterest::type_name,
                                      Signal::type_name, Switch::type_name, TrackSound::type_name}) {
    record.children(part, part);
  }
  for (const std::string_view part : {Background::type_name, Section::type_name, Station::type_name}) {
    record.children(part, part);
    check_part_order(record, part);
  }
  check_part_indices(record, Signal::type_name, "section", Section::type_name);
  check_part_indices(record, Beacon::type_name, "section", Section::type_name);
  check_part_indices(record, Station::type_name, "jump_to", Station::type_name);
}

void check_railway(const Inspection& record) {
  record.require(record.value<double>("gauge") > 0, "'gauge' must be above 0");
  record.require(record.value<double>("block_length") > 0, "'block_length' must be above 0");
  record.exactly<double>("end", 1);
  record.optional<Disposal>("disposal");
  check_choice(record, "disposal", Disposal::accurate);
  check_rails(record);
  check_parts(record);
  check_events(record, "event.key", "event.link");
  record.exactly<std::uint32_t>("side_event.rail", check_events(record, "side_event.key", "side_event.link"));
  static_cast<void>(record.array<AspectSpeed>("aspect_speeds"));
  record.require(in_track_order(record.array<TrackKey<double>>("brightness")), "'brightness' is not in track order");
  const auto fog = record.array<TrackKey<Fog>>("fog");
  record.require(in_track_order(fog), "'fog' is not in track order");
  for (const TrackKey<Fog>& key : fog) record.require(key.value.start < key.value.end, "fog must end after it starts");
}

}  // namespace

std::vector<Rule> railway_rules() {
  return {{Railway::type_name, check_railway},       {Ambience::type_name, check_fields<Ambience>},
          {Background::type_name, check_background}, {Beacon::type_name, check_fields<Beacon>},
          {Marker::type_name, check_fields<Marker>}, {PointOfInterest::type_name, check_fields<PointOfInterest>},
          {Section::type_name, check_section},       {Service::type_name, check_service},
          {Signal::type_name, check_fields<Signal>}, {Station::type_name, check_station},
          {Switch::type_name, check_fields<Switch>}, {TrackSound::type_name, check_fields<TrackSound>}};
}

}  // namespace wayside::host
