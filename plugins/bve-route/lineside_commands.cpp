// The Track commands for what the driver sees, hears and feels along the line.
#include "route.hpp"

namespace bve_route {

namespace {

/// Fog thins toward these distances as it clears.
constexpr Fog no_fog{0, 600, 1200, {0.5, 0.5, 0.5}};

double block_start(Route& route) { return route.line.start_of(route.line.block().number); }

bool show_background(Route& route, std::uint32_t index) {
  const auto found = route.declared.backgrounds.find(index);
  if (found == route.declared.backgrounds.end() || !found->second.texture) return false;
  std::vector<Background>& shown = route.railway.backgrounds;
  if (!shown.empty() && shown.back().track_position == block_start(route)) shown.pop_back();
  shown.emplace_back(found->second).track_position = block_start(route);
  return true;
}

void back(Route& route, const Command& command) {
  const auto index = command.natural(0);
  if (index && !show_background(route, *index)) command.skip(undeclared("Texture.Background", *index));
}

void fog(Route& route, const Command& command) {
  const Color color = command.color(2, 128);
  Fog wanted{1, command.number(0), command.number(1), {color.r, color.g, color.b}};
  if (wanted.start >= wanted.end) wanted = {0, no_fog.start, no_fog.end, wanted.color};

  std::vector<TrackKey<Fog>>& keys = route.railway.fog;
  if (keys.empty()) keys.push_back({route.railway.sections.front().track_position, no_fog});
  const bool at_once = route.declared.fog_between_commands || route.line.in_first_block();
  const double reached = route.line.start_of(route.line.block().number + (at_once ? 0 : 1));
  if (keys.back().position == reached) {
    keys.pop_back();
  } else if (!at_once) {
    keys.push_back({block_start(route), keys.back().value});
  }
  keys.push_back({reached, wanted});
}

void brightness(Route& route, const Command& command) {
  route.railway.brightness.push_back({command.position(), std::clamp(command.number(0, 255) / 255, 0.0, 1.0)});
}

/// A command for one rail. Its own arguments start at `first`.
using RailCommand = void (*)(Route& route, const Command& command, std::uint32_t rail, std::size_t first);

template <RailCommand Run>
void on_rail_zero(Route& route, const Command& command) {
  Run(route, command, 0, 0);
}

template <RailCommand Run>
void on_named_rail(Route& route, const Command& command) {
  if (const auto rail = command.natural(0)) Run(route, command, *rail, 1);
}

void accuracy(Route& route, const Command& command, std::uint32_t rail, std::size_t first) {
  route.add_rail_event(command, rail, EventKind::roughness, 0, std::clamp(command.number(first, 2) / 4, 0.0, 1.0));
}

void adhesion(Route& route, const Command& command, std::uint32_t rail, std::size_t first) {
  route.add_rail_event(command, rail, EventKind::adhesion, 0, command.amount(first, 100) / 100);
}

void buffer(Route& route, const Command& command, std::uint32_t rail, std::size_t /*first*/) {
  route.add_rail_event(command, rail, EventKind::buffer);
}

template <EventKind Kind>
void weather(Route& route, const Command& command) {
  if (command.has(0)) route.add_event(command, Kind, 0, std::clamp(command.number(0) / 100, 0.0, 1.0));
  const auto index = command.has(1) ? command.natural(1) : std::nullopt;
  if (!index) return;
  if (!route.declared.find(Structure::weather, *index)) {
    return command.error(undeclared(Structure::weather, *index) + "; the weather keeps its object");
  }
  route.line.block().weather = *index;
}

bool add_sound(Route& route, const Command& command, std::uint32_t rail, std::size_t file, double natural_speed) {
  Reference sound = route.catalog.sound(command, route.folders.sounds, command.text(file));
  if (!sound) return false;
  route.add_rail_event(command, rail, EventKind::sound, route.railway.sounds.size());
  route.railway.sounds.push_back({std::move(sound), {}, natural_speed});
  return true;
}

void announce(Route& route, const Command& command, std::uint32_t rail, std::size_t first) {
  add_sound(route, command, rail, first, command.speed(first + 1));
}

void doppler(Route& route, const Command& command) {
  if (!add_sound(route, command, 0, 0, 0)) return;
  Item& item = route.add_item(command, {}, Transform::translation({command.length(1), command.length(2), 0}), {});
  item.feeds = Item::Feeds::sound;
  item.index = route.railway.sounds.size() - 1;
}

/// A positive distance ends at the command, and a negative one starts there.
void add_marker(Route& route, const Command& command, Marker marker) {
  constexpr double shortest = 0.01;
  const double other_end = command.position() - command.length(1, route.railway.block_length);
  const double start = std::max(std::min(other_end, command.position()), 0.0);
  const double end = std::max({other_end, command.position(), start + shortest});
  const auto index = static_cast<std::uint32_t>(route.railway.markers.size());
  route.railway.markers.push_back(std::move(marker));
  route.railway.events.push_back({start, EventKind::marker_start, index});
  route.railway.events.push_back({end, EventKind::marker_end, index});
}

void marker(Route& route, const Command& command) {
  if (has_extension(command.text(0), "xml")) return command.warn("XML files are not read; skipped");
  // The versions of BVE that read RW showed markers on black, with no colour key.
  const bool opaque = route.dialect == Dialect::rw && route.catalog.compatible();
  const Parameters grey_is_clear = opaque ? Parameters() : route.catalog.color_key(command.text(0), 64, 64, 64);
  if (Reference image = route.catalog.texture(command, route.folders.objects, command.text(0), grey_is_clear)) {
    add_marker(route, command, {.image = std::move(image)});
  }
}

void text_marker(Route& route, const Command& command) {
  static constexpr std::pair<std::string_view, Color> colors[]{
      {"black", {0, 0, 0}},     {"gray", {0.5F, 0.5F, 0.5F}}, {"white", {1, 1, 1}}, {"red", {1, 0, 0}},
      {"orange", {1, 0.6F, 0}}, {"green", {0, 1, 0}},         {"blue", {0, 0, 1}},  {"magenta", {1, 0, 1}}};
  const auto* color =
      std::find_if(std::begin(colors), std::end(colors), [&](const auto& each) { return command.is(2, each.first); });
  if (color == std::end(colors)) color = &colors[command.choice(2, 1, 8, 3) - 1];
  add_marker(route, command, {{}, std::string(command.text(0)), color->second});
}

void point_of_interest(Route& route, const Command& command) {
  Item& item = route.add_item(command, {}, local_frame(command, 1), {});
  item.rail = command.natural_or_zero(0);
  item.feeds = Item::Feeds::point_of_interest;
  item.index = route.railway.points_of_interest.size();
  route.railway.points_of_interest.push_back({std::string(command.text(6)), command.position()});
}

void preceding_train(Route& route, const Command& command) {
  if (!command.has(0)) return command.skip("it needs a time");
  if (const auto time = command.time(command.text(0))) route.add_event(command, EventKind::preceding_train, 0, *time);
}

void horn(Route& route, const Command& command) {
  route.add_event(command, EventKind::horn, static_cast<std::size_t>(command.choice(0, 0, 2)));
  show_beacon(route, command, 1, 3);
}

void destination(Route& route, const Command& command) {
  const std::int32_t next = command.integer(2);
  if (next >= 0) route.add_event(command, EventKind::destination, static_cast<std::size_t>(next));
  show_beacon(route, command, 1, 5);
}

void add_switch(Route& route, const Command& command, std::size_t setting, std::size_t name, bool trailing) {
  const auto rail = command.natural(0);
  const auto branch = command.natural(1);
  if (!rail || !branch) return;
  const bool turned = command.has(setting) && command.natural(setting) == branch;
  route.add_event(command, EventKind::rail_switch, route.railway.switches.size());
  route.railway.switches.push_back(
      {std::string(command.text(name)), *rail, *branch, turned ? *branch : *rail, trailing});
}

template <bool Trailing>
void rail_switch(Route& route, const Command& command) {
  add_switch(route, command, 2, 4, Trailing);
}

void player_path(Route& route, const Command& command) { add_switch(route, command, 1, 2, false); }

void unsupported(Route& /*route*/, const Command& command) { command.warn("this command is not supported; skipped"); }

constexpr std::array lineside_table{CommandSpec{"Track.Back", back},
                                    CommandSpec{"Track.Background", back},
                                    CommandSpec{"Track.Fog", fog},
                                    CommandSpec{"Track.Brightness", brightness},
                                    CommandSpec{"Track.Accuracy", on_rail_zero<accuracy>},
                                    CommandSpec{"Track.Adhesion", on_rail_zero<adhesion>},
                                    CommandSpec{"Track.Buffer", on_rail_zero<buffer>},
                                    CommandSpec{"Track.RailAccuracy", on_named_rail<accuracy>},
                                    CommandSpec{"Track.RailAdhesion", on_named_rail<adhesion>},
                                    CommandSpec{"Track.RailBuffer", on_named_rail<buffer>},
                                    CommandSpec{"Track.Rain", weather<EventKind::rain>},
                                    CommandSpec{"Track.Snow", weather<EventKind::snow>},
                                    CommandSpec{"Track.Announce", on_rail_zero<announce>},
                                    CommandSpec{"Track.Doppler", doppler},
                                    CommandSpec{"Track.Marker", marker},
                                    CommandSpec{"Track.TextMarker", text_marker},
                                    CommandSpec{"Track.PointOfInterest", point_of_interest},
                                    CommandSpec{"Track.POI", point_of_interest},
                                    CommandSpec{"Track.PreTrain", preceding_train},
                                    CommandSpec{"Track.HornBlow", horn},
                                    CommandSpec{"Track.Destination", destination},
                                    CommandSpec{"Track.Switch", rail_switch<false>},
                                    CommandSpec{"Track.SwitchT", rail_switch<true>},
                                    CommandSpec{"Track.PlayerPath", player_path},
                                    CommandSpec{"Track.AnnounceAll", on_rail_zero<announce>},
                                    CommandSpec{"Track.RailAnnounce", on_named_rail<announce>},
                                    CommandSpec{"Track.RailAnnounceAll", on_named_rail<announce>},
                                    CommandSpec{"Track.DopplerAll", doppler},
                                    CommandSpec{"Track.MicSound", unsupported},
                                    CommandSpec{"Track.DynamicLight", unsupported},
                                    CommandSpec{"Track.AmbientLight", unsupported},
                                    CommandSpec{"Track.DirectionalLight", unsupported},
                                    CommandSpec{"Track.LightDirection", unsupported},
                                    CommandSpec{"Track.PowerSupply", unsupported},
                                    CommandSpec{"Track.PowerSupplyEnd", unsupported},
                                    CommandSpec{"Track.PatternObj", unsupported},
                                    CommandSpec{"Track.PatternEnd", unsupported},
                                    CommandSpec{"Track.RailSound", unsupported},
                                    CommandSpec{"Track.CurveTransition", unsupported},
                                    CommandSpec{"Track.PitchTransition", unsupported}};

}  // namespace

std::span<const CommandSpec> lineside_commands() { return lineside_table; }

void start_lineside(Route& route, double first_position) {
  // A position just short of a block counts as within it.
  route.railway.sections.front().track_position = std::min(block_start(route), first_position);
  if (!show_background(route, 0)) show_background(route, route.declared.first_background.value_or(0));
}

}  // namespace bve_route
