// Sections, signals, speed limits and beacons.
#include "route.hpp"
#include "signal_heads.hpp"
#include "stock.hpp"

namespace bve_route {

namespace {

/// The type of a repeating signal, among those of Track.Signal.
constexpr std::int32_t repeater = 0;
/// The types of the built-in heads that stand in for `Signal(0)` to `Signal(8)`.
constexpr std::array default_heads{2, -2, 3, 4, -4, 5, -5, 6, repeater};
// The types by which openBVE's trains know ATS-P speed restrictions.
constexpr std::int32_t temporary_restriction = -16777213;
constexpr std::int32_t permanent_restriction = -16777212;

/// Empty for a type that does not exist.
std::vector<std::uint32_t> aspects_of(std::int32_t type) {
  // clang-format off
  switch (type) {
    case 1:          return {0, 2, 3};
    case 2:          return {0, 2};
    case -2:         return {0, 4};
    case 3: case -3: return {0, 2, 4};
    case 4:          return {0, 1, 2, 4};
    case -4:         return {0, 2, 3, 4};
    case 5:          return {0, 1, 2, 3, 4};
    case -5:         return {0, 2, 3, 4, 5};
    case 6:          return {0, 1, 2, 3, 4, 5};
    default:         return {};
  }
  // clang-format on
}

Model built_in_head(Route& route, std::int32_t type) {
  return route.catalog.built_in("signal " + std::to_string(type), [&] {
    return type == repeater ? repeating_head(route.host) : lamp_head(route.host, aspects_of(type));
  });
}

/// The section that is `ahead` of the one last started.
std::uint32_t section_ahead(const Route& route, std::uint32_t ahead) {
  return static_cast<std::uint32_t>(route.railway.sections.size() - 1) + ahead;
}

void add_section(Route& route, const Command& command, std::vector<std::uint32_t> aspects, bool by_value) {
  if (by_value) std::sort(aspects.begin(), aspects.end());
  route.railway.sections.push_back(
      {command.position(), std::move(aspects), by_value ? AspectRule::above_next : AspectRule::clear_sections});
}

/// As the last aspect of `.Section 0;4.Limit 80;1` does, which lacks a comma.
bool runs_into_command(std::string_view argument) {
  const std::size_t dot = argument.find('.');
  return dot != std::string_view::npos && argument.find_first_not_of("0123456789. ", dot) != std::string_view::npos;
}

template <bool ByValue>
void section(Route& route, const Command& command) {
  std::vector<std::uint32_t> aspects;
  for (std::size_t i = 0; i < command.size(); ++i) {
    // What follows the aspects is often a remark.
    if (i > 0 && command.text(i).find_first_of("0123456789") == std::string_view::npos) continue;
    aspects.push_back(static_cast<std::uint32_t>(command.choice(i, 0, INT32_MAX)));
    if (runs_into_command(command.text(i))) break;
  }
  if (aspects.empty()) return command.skip("it needs at least one aspect");
  add_section(route, command, std::move(aspects), ByValue || route.declared.sections_by_value);
}

void add_head(Route& route, const Command& command, Model model, Transform local, std::uint32_t ahead) {
  if (local.origin.y < 0) {
    const Model post = route.catalog.built_in("signal post", [&] { return stock::signal_post(route.host); });
    route.add_item(command, post, Transform::translation({local.origin.x, 0, 0}), Role::stock);
    local.origin.y = stock::signal_post_height;
  }
  Item& head = route.add_item(command, model, local, Role::signal);
  head.tag = section_ahead(route, ahead);
  head.feeds = Item::Feeds::signal;
  head.index = route.railway.signals.size();
  route.railway.signals.push_back({command.position(), {}, head.tag});
  route.signal_places.push_back(command.place());
}

void signal_face(Route& route, const Command& command) {
  const auto index = command.natural(0);
  const auto ahead = command.natural(1);
  if (!index || !ahead) return;
  Model model = 0;
  if (const auto own = route.declared.signals.find(*index); own != route.declared.signals.end()) {
    SignalFiles& files = own->second;
    if (!files.built)
      files.built = files.textured ? textured_head(route.host, route.problems, route.catalog, files) : files.head;
    model = *files.built;
  } else if (*index < default_heads.size()) {
    // Routes leave 3 to 6 undeclared on purpose.
    if (*index < 3 || *index > 6) command.warn(undeclared("Signal", *index) + "; a built-in head stands in");
    model = built_in_head(route, default_heads.at(*index));
  } else {
    return command.skip(undeclared("Signal", *index));
  }
  add_head(route, command, model, local_frame(command, 2), *ahead);
}

void whole_signal(Route& route, const Command& command) {
  std::int32_t type = command.integer(0, -2);
  if (type == 0 && (route.dialect == Dialect::rw || route.catalog.compatible())) type = -2;
  if (aspects_of(type).empty()) {
    const std::int32_t instead = type == -1 || type == -6 ? -type : -4;
    command.error("there is no signal of type " + std::to_string(type) + "; type " + std::to_string(instead) +
                  " is used");
    type = instead;
  }
  add_section(route, command, aspects_of(type), true);
  const Transform local = local_frame(command, 2);
  if (local.origin.x != 0) add_head(route, command, built_in_head(route, type), local, 0);
}

void relay(Route& route, const Command& command) {
  const Transform local = local_frame(command, 0);
  if (local.origin.x != 0) add_head(route, command, built_in_head(route, repeater), local, 1);
}

void add_beacon(Route& route, const Command& command, const Beacon& beacon) {
  route.add_event(command, EventKind::beacon, route.railway.beacons.size());
  route.railway.beacons.push_back(beacon);
}

void beacon(Route& route, const Command& command) {
  const auto type = command.natural(0);
  if (!type) return;
  Beacon message{static_cast<std::int32_t>(*type), command.integer(3)};
  const std::int32_t ahead = command.choice(2, -1, INT32_MAX, command.has(2) ? 1 : 0);
  if (ahead >= 0) message.section = section_ahead(route, static_cast<std::uint32_t>(ahead));
  add_beacon(route, command, message);
  show_beacon(route, command, 1, 4);
}

void add_transponder(Route& route, const Command& command, const Beacon& message, const Transform& local) {
  add_beacon(route, command, message);
  if (message.type < 0 || message.type > 4) return;
  const bool ats_p = message.type >= 3;
  const Model model =
      route.catalog.built_in(ats_p ? "ATS-P" : "ATS-S", [&] { return stock::transponder(route.host, ats_p); });
  route.add_item(command, model, local, Role::stock);
}

void transponder(Route& route, const Command& command) {
  const std::uint32_t ahead = command.natural_or_zero(1);
  add_transponder(route, command, {command.integer(0), command.integer(2), section_ahead(route, ahead + 1)},
                  local_frame(command, 3));
}

template <std::int32_t Type>
void fixed_transponder(Route& route, const Command& command) {
  add_transponder(route, command, {Type, 0, section_ahead(route, 1)}, {});
}

void add_restriction(Route& route, const Command& command, std::int32_t type, std::size_t speed) {
  const double kilometres_an_hour = std::min(std::round(command.speed(speed) * 3.6), 1e9);
  // Trains take the largest number as the end of a restriction.
  add_beacon(route, command,
             {type, kilometres_an_hour == 0 ? INT32_MAX : static_cast<std::int32_t>(kilometres_an_hour)});
}

void pattern(Route& route, const Command& command) {
  add_restriction(route, command, command.integer(0) == 0 ? temporary_restriction : permanent_restriction, 1);
}

void permanent_limit(Route& route, const Command& command) {
  add_restriction(route, command, permanent_restriction, 0);
}

/// The arguments `speed; post side; course` start at `first`.
void add_limit(Route& route, const Command& command, std::uint32_t rail, std::size_t first) {
  const double speed = command.speed(first);
  route.add_rail_event(command, rail, EventKind::speed_limit, 0, speed);
  const std::int32_t side = command.post_side(first + 1);
  if (side == 0) return;
  const int course = std::clamp(command.post_side(first + 2), -1, 1);
  const auto shown = static_cast<std::uint32_t>(std::min(std::round(speed / route.units.speed), 999.0));
  const Model post = route.catalog.built_in("limit " + std::to_string(shown) + " " + std::to_string(course),
                                            [&] { return stock::limit_post(route.host, shown, course); });
  route.add_item(command, post, Transform::translation({2.2 * side, 0, 0}), Role::stock).rail = rail;
}

void limit(Route& route, const Command& command) { add_limit(route, command, 0, 0); }

void rail_limit(Route& route, const Command& command) {
  if (const auto rail = command.natural(0)) add_limit(route, command, *rail, 1);
}

constexpr std::array signalling_table{CommandSpec{"Track.Section", section<false>},
                                      CommandSpec{"Track.SectionS", section<true>},
                                      CommandSpec{"Track.SectionP", section<false>},
                                      CommandSpec{"Track.SigF", signal_face},
                                      CommandSpec{"Track.Signal", whole_signal},
                                      CommandSpec{"Track.Sig", whole_signal},
                                      CommandSpec{"Track.Relay", relay},
                                      CommandSpec{"Track.Beacon", beacon},
                                      CommandSpec{"Track.Transponder", transponder},
                                      CommandSpec{"Track.Tr", transponder},
                                      CommandSpec{"Track.AtsSn", fixed_transponder<0>},
                                      CommandSpec{"Track.AtsP", fixed_transponder<3>},
                                      CommandSpec{"Track.Pattern", pattern},
                                      CommandSpec{"Track.PLimit", permanent_limit},
                                      CommandSpec{"Track.Limit", limit},
                                      CommandSpec{"Track.RailLimit", rail_limit}};

}  // namespace

std::span<const CommandSpec> signalling_commands() { return signalling_table; }

void show_beacon(Route& route, const Command& command, std::size_t index, std::size_t x) {
  const std::int32_t number = command.integer(index);
  if (number < 0) return;
  if (const auto model = route.declared.find(Structure::beacon, static_cast<std::uint32_t>(number))) {
    route.add_item(command, model, local_frame(command, x), Role::scenery);
  } else {
    command.error(undeclared(Structure::beacon, static_cast<std::uint32_t>(number)) + "; it works, but is not shown");
  }
}

void finish_signalling(Route& route) {
  for (const auto& [aspect, speed] : route.declared.aspect_speeds) {
    route.railway.aspect_speeds.push_back({static_cast<double>(aspect), speed});
  }
  const std::uint32_t last = section_ahead(route, 0);
  for (Beacon& each : route.railway.beacons) {
    if (each.section > last) each.section.reset();
  }
  for (std::size_t i = 0; i < route.railway.signals.size(); ++i) {
    if (route.railway.signals[i].section <= last) continue;
    route.problems.warn(route.signal_places[i],
                        "this signal's section never starts, so it shows the last one's aspect");
    route.railway.signals[i].section = last;
  }
}

}  // namespace bve_route
