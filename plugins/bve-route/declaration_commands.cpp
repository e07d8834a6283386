// The namespaces Options, Route, Train, Structure, Texture, Cycle and Signal.
#include <numbers>

#include <wayside/sdk/bve.hpp>
#include <wayside/sdk/bve/sunlight.hpp>

#include "route.hpp"

namespace bve_route {

namespace {

constexpr double kilometres_an_hour = 1 / 3.6;
constexpr double usual_light = 160;

/// For commands that concern a simulator's menus and displays alone.
void ignore(Route& /*route*/, const Command& /*command*/) {}

void unread_xml(Route& /*route*/, const Command& command) { command.warn("XML files are not read; skipped"); }

void unit_of_length(Route& route, const Command& command) {
  std::vector<double> factors(std::max<std::size_t>(command.size(), 1));
  for (std::size_t i = 0; i + 1 < factors.size(); ++i) factors[i] = command.amount(i, 0);
  factors.back() = command.positive(factors.size() - 1, 1);
  route.units.length = std::move(factors);
}

void unit_of_speed(Route& route, const Command& command) {
  route.units.speed = std::max(command.positive(0, 1), 1e-9) * kilometres_an_hour;
}

void block_length(Route& route, const Command& command) {
  const double length = command.length(0, 25);
  if (length < 0.1 || length > 100'000) return command.skip("a block must be from 0.1 m to 100 km long");
  route.railway.block_length = length;
}

void object_visibility(Route& route, const Command& command) {
  constexpr std::array modes{Disposal::legacy, Disposal::accurate, Disposal::distance, Disposal::distance};
  route.railway.disposal = modes.at(static_cast<std::size_t>(command.choice(0, 0, 3)));
}

template <bool Declarations::* Flag>
void behavior(Route& route, const Command& command) {
  route.declared.*Flag = command.choice(0, 0, 1) == 1;
}

void transparency_mode(Route& route, const Command& command) {
  route.catalog.suggest_nearest_keys(command.choice(0, 0, 1) == 1);
}

void hacks(Route& route, const Command& command) { route.catalog.suggest_compatibility(command.choice(0, 0, 1) == 1); }

void starting_direction(Route& route, const Command& command) {
  const double x = command.number(0);
  const double z = command.number(1);
  if (command.size() < 2 || (x == 0 && z == 0)) return command.skip("it needs an x and a z that are not both 0");
  route.declared.first_heading = std::atan2(x, z);
}

void reverse_direction(Route& /*route*/, const Command& command) {
  if (command.choice(0, 0, 1) == 1) command.warn("the railway does not say which way trains start; skipped");
}

/// With every kind of line end as LF: also the form feed, and Unicode's next line, line and paragraph separators.
std::string prose(std::string_view text) {
  constexpr std::array<std::string_view, 6> ends{"\r\n", "\r", "\f", "\u0085", "\u2028", "\u2029"};
  std::string lines;
  while (!text.empty()) {
    const auto* end = std::find_if(ends.begin(), ends.end(), [&](auto each) { return text.starts_with(each); });
    lines += end == ends.end() ? text.front() : '\n';
    text.remove_prefix(end == ends.end() ? 1 : end->size());
  }
  return lines;
}

void comment(Route& route, const Command& command) { route.railway.service.description = prose(command.text(0)); }

void timetable_title(Route& route, const Command& command) {
  route.railway.service.timetable_title = prose(command.text(0));
}

void image(Route& route, const Command& command) {
  route.railway.service.picture = route.catalog.texture(command, route.folders.route, command.text(0));
}

// Only a warning, since the world is whole without it.
void loading_screen(Route& route, const Command& command) {
  const auto file = sdk::bve::find_in(route.host, route.folders.route, command.text(0));
  if (!file) return command.warn(explain(file.error(), command.text(0)));
  if (file->is_folder()) return command.warn("it names no file");
  route.declared.loading_screen = file->path();
}

void change(Route& route, const Command& command) {
  route.railway.service.start_state = static_cast<StartState>(command.choice(0, -1, 1) + 1);
}

void gauge(Route& route, const Command& command) {
  route.railway.gauge = std::max(command.positive(0, 1435), 1.0) / 1000;
}

void aspect_speed(Route& route, const Command& command) {
  route.declared.aspect_speeds[command.index()] = command.speed(0);
}

void run_interval(Route& route, const Command& command) {
  constexpr double closest = 120;
  constexpr double farthest = 12 * 3600;
  const bool bounded = route.catalog.compatible();
  std::vector<double> intervals;
  for (std::size_t i = 0; i < command.size(); ++i) {
    const double seconds = command.number(i);
    if (bounded && std::abs(seconds) > farthest) {
      command.error("the interval " + sdk::quote(command.text(i)) + " is over 12 hours; that train is left out");
    } else if (seconds != 0) {
      intervals.push_back(bounded && std::abs(seconds) < closest ? std::copysign(closest, seconds) : seconds);
    }
  }
  std::sort(intervals.begin(), intervals.end());
  if (!intervals.empty()) route.railway.service.other_trains = std::move(intervals);
}

void velocity(Route& route, const Command& command) {
  route.railway.service.other_train_speed = std::max(command.number(0), 0.0) * route.units.speed;
}

void start_time(Route& route, const Command& command) {
  const auto time = command.time(command.text(0));
  if (!route.railway.service.start_time) route.railway.service.start_time = time;
}

void gravity(Route& route, const Command& command) {
  route.railway.ambience.gravity = command.positive(0, Ambience().gravity);
}

void elevation(Route& route, const Command& command) { route.railway.ambience.elevation = command.length(0); }

void temperature(Route& route, const Command& command) {
  const double kelvins = command.number(0, 20) + 273.15;
  if (kelvins <= 0) return command.skip("the temperature is not above absolute zero");
  route.railway.ambience.temperature = kelvins;
}

void pressure(Route& route, const Command& command) {
  route.railway.ambience.pressure = command.positive(0, 101.325) * 1000;
}

template <Color Ambience::* Light>
void light(Route& route, const Command& command) {
  route.railway.ambience.*Light = command.color(0, 255);
}

void light_direction(Route& route, const Command& command) {
  const double height = command.angle(0, sdk::bve::usual_sun_height);
  route.railway.ambience.light_direction = sdk::bve::light_from(height, command.angle(1, sdk::bve::usual_sun_bearing));
}

// Trains are installed apart from routes, so a missing one is no fault.
void train_folder(Route& route, const Command& command) {
  if (!command.has(0)) return command.skip("it names no folder");
  std::string_view name = command.text(0);
  // Some routes climb to where their author had installed BVE.
  for (const std::string_view climb : {R"(..\..\..\BVE\Train\)", R"(..\..\mackoy\BVE4\Train\)"}) {
    if (route.catalog.compatible() && sdk::starts_ignoring_case(name, climb)) name.remove_prefix(climb.size());
  }
  route.declared.train_folder = find_train(route.host, route.folders, name);
  route.railway.service.train = route.declared.train_folder.empty() ? name : route.declared.train_folder;
}

template <std::map<std::uint32_t, std::uint32_t> Declarations::* Sounds>
void rail_sound(Route& route, const Command& command) {
  (route.declared.*Sounds)[command.index()] = command.natural_or_zero(0);
}

template <std::map<std::uint32_t, Reference> Declarations::* Timetables>
void timetable(Route& route, const Command& command) {
  const std::string& train = route.declared.train_folder;
  const bool with_train = !train.empty() && sdk::bve::find_in(route.host, train, command.text(0));
  (route.declared.*Timetables)[command.index()] =
      route.catalog.texture(command, with_train ? train : route.folders.objects, command.text(0));
}

void timeless_timetable(Route& /*route*/, const Command& command) { command.skip("it needs .Day or .Night"); }

void structure(Route& route, const Command& command) {
  const auto kind = static_cast<std::size_t>(std::find(structure_names.begin(), structure_names.end(), command.name()) -
                                             structure_names.begin());
  const auto model = route.catalog.object(command, command.text(0));
  if (!model) return;
  if (static_cast<Structure>(kind) >= Structure::form_center_left &&
      has_extension(route.catalog[*model].source(), "animated")) {
    return command.skip("an animated object cannot be stretched");
  }
  const bool roof_zero = command.index() == 0 && command.name().starts_with("Structure.Roof");
  if (roof_zero && route.dialect == Dialect::csv) command.error("roof 0 means no roof; this is declared as roof 1");
  route.declared.structures.at(kind)[roof_zero ? 1 : command.index()] = *model;
}

void declare_pole(Route& route, const Command& command) {
  if (const auto model = route.catalog.object(command, command.text(0))) {
    route.declared.poles[{command.index(0), command.index(1)}] = *model;
  }
}

void background(Route& route, const Command& command) {
  for (const std::string_view extension : {"xml", "animated", "b3d", "csv", "x"}) {
    if (has_extension(command.text(0), extension)) return command.warn("only a picture can be a background; skipped");
  }
  if (Reference texture = route.catalog.texture(command, route.folders.objects, command.text(0))) {
    route.declared.backgrounds[command.index()].texture = std::move(texture);
    if (!route.declared.first_background) route.declared.first_background = command.index();
  }
}

void background_repeats(Route& route, const Command& command) {
  route.declared.backgrounds[command.index()].repeats = command.positive(0, Background().repeats);
}

void background_aspect(Route& route, const Command& command) {
  route.declared.backgrounds[command.index()].keep_aspect = command.choice(0, 0, 1) == 1;
}

template <Structure Kind, std::map<std::uint32_t, Cycle> Declarations::* Cycles>
void cycle(Route& route, const Command& command) {
  Cycle indices;
  for (std::size_t i = 0; i < command.size(); ++i) {
    const std::uint32_t index = command.natural(i).value_or(0);
    const bool known = route.declared.find(Kind, index).has_value();
    if (!known) command.error(undeclared(Kind, index) + "; index 0 takes its turn");
    indices.push_back(known ? index : 0);
  }
  if (indices.empty()) return command.skip("it lists no indices");
  (route.declared.*Cycles)[command.index()] = std::move(indices);
}

void signal_head(Route& route, const Command& command) {
  static constexpr std::array<std::string_view, 4> still{".x", ".csv", ".b3d", ""};
  const bool textured = !has_extension(command.text(0), "animated");
  const auto head =
      textured ? route.catalog.object(command, command.text(0), still) : route.catalog.object(command, command.text(0));
  if (!head) return;
  const auto glow = textured && command.has(1) ? route.catalog.object(command, command.text(1), still) : std::nullopt;
  route.declared.signals[command.index()] = {*head, glow, textured, {}, command.place()};
}

constexpr std::array other_commands{
    CommandSpec{"Options.UnitOfLength", unit_of_length, Pass::options},
    CommandSpec{"Options.UnitOfSpeed", unit_of_speed, Pass::options},
    CommandSpec{"Options.BlockLength", block_length, Pass::options},
    CommandSpec{"Options.ObjectVisibility", object_visibility, Pass::options},
    CommandSpec{"Options.SectionBehavior", behavior<&Declarations::sections_by_value>, Pass::options},
    CommandSpec{"Options.CantBehavior", behavior<&Declarations::signed_cant>, Pass::options},
    CommandSpec{"Options.FogBehavior", behavior<&Declarations::fog_between_commands>, Pass::options},
    CommandSpec{"Options.CompatibleTransparencyMode", transparency_mode, Pass::options},
    CommandSpec{"Options.EnableBveTsHacks", hacks, Pass::options},
    CommandSpec{"Options.EnableHacks", hacks, Pass::options},
    CommandSpec{"Options.StartingDirection", starting_direction, Pass::options},
    CommandSpec{"Options.ReverseDirection", reverse_direction, Pass::options},
    CommandSpec{"Options.XParser", ignore, Pass::options},
    CommandSpec{"Options.ObjParser", ignore, Pass::options},
    CommandSpec{"Route.Comment", comment, Pass::facts},
    CommandSpec{"Route.Image", image, Pass::facts},
    CommandSpec{"Route.Timetable", timetable_title, Pass::facts},
    CommandSpec{"Route.Change", change, Pass::facts},
    CommandSpec{"Route.Gauge", gauge, Pass::facts},
    CommandSpec{"Route.Signal", aspect_speed, Pass::facts, 1},
    CommandSpec{"Route.RunInterval", run_interval, Pass::facts},
    CommandSpec{"Route.StartTime", start_time, Pass::facts},
    CommandSpec{"Route.AccelerationDueToGravity", gravity, Pass::facts},
    CommandSpec{"Route.Elevation", elevation, Pass::facts},
    CommandSpec{"Route.Temperature", temperature, Pass::facts},
    CommandSpec{"Route.Pressure", pressure, Pass::facts},
    CommandSpec{"Route.AmbientLight", light<&Ambience::ambient_light>, Pass::facts},
    CommandSpec{"Route.DirectionalLight", light<&Ambience::directional_light>, Pass::facts},
    CommandSpec{"Route.LightDirection", light_direction, Pass::facts},
    CommandSpec{"Route.DynamicLight", unread_xml, Pass::facts},
    CommandSpec{"Route.TfoXml", unread_xml, Pass::facts},
    CommandSpec{"Route.DisplaySpeed", ignore, Pass::facts},
    CommandSpec{"Route.LoadingScreen", loading_screen, Pass::facts},
    CommandSpec{"Route.InitialViewpoint", ignore, Pass::facts},
    CommandSpec{"Route.Briefing", ignore, Pass::facts},
    CommandSpec{"Route.DeveloperID", ignore, Pass::facts},
    CommandSpec{"Train.Folder", train_folder, Pass::facts},
    CommandSpec{"Train.File", train_folder, Pass::facts},
    CommandSpec{"Train.Gauge", gauge, Pass::facts},
    CommandSpec{"Train.Interval", run_interval, Pass::facts},
    CommandSpec{"Train.Velocity", velocity, Pass::facts},
    CommandSpec{"Train.Acceleration", ignore, Pass::facts},
    CommandSpec{"Train.Station", ignore, Pass::facts},
    CommandSpec{"Train.DownloadLocation", ignore, Pass::facts},
    CommandSpec{"Train.Destination", ignore, Pass::facts},
    CommandSpec{"Train.Run", rail_sound<&Declarations::run_sounds>, Pass::objects, 1},
    CommandSpec{"Train.Rail", rail_sound<&Declarations::run_sounds>, Pass::objects, 1},
    CommandSpec{"Train.Flange", rail_sound<&Declarations::flange_sounds>, Pass::objects, 1},
    CommandSpec{"Train.Timetable", timeless_timetable, Pass::objects, 1},
    CommandSpec{"Train.Timetable.Day", timetable<&Declarations::day_timetables>, Pass::objects, 1},
    CommandSpec{"Train.Timetable.Night", timetable<&Declarations::night_timetables>, Pass::objects, 1},
    CommandSpec{"Structure.Pole", declare_pole, Pass::objects, 2},
    CommandSpec{"Structure.DynamicLight", unread_xml, Pass::objects, 1},
    CommandSpec{"Texture.Background", background, Pass::objects, 1},
    CommandSpec{"Texture.Background.X", background_repeats, Pass::objects, 1},
    CommandSpec{"Texture.Background.Aspect", background_aspect, Pass::objects, 1},
    CommandSpec{"Signal", signal_head, Pass::objects, 1},
    CommandSpec{"Signal.Signal", signal_head, Pass::objects, 1},
    CommandSpec{"Cycle.Ground", cycle<Structure::ground, &Declarations::ground_cycles>, Pass::cycles, 1},
    CommandSpec{"Cycle.Rail", cycle<Structure::rail, &Declarations::rail_cycles>, Pass::cycles, 1}};

constexpr auto declaration_table = [] {
  std::array<CommandSpec, other_commands.size() + structure_names.size()> all;
  std::transform(structure_names.begin(), structure_names.end(),
                 std::copy(other_commands.begin(), other_commands.end(), all.begin()),
                 [](std::string_view name) { return CommandSpec{name, structure, Pass::objects, 1}; });
  return all;
}();

}  // namespace

std::span<const CommandSpec> declaration_commands() { return declaration_table; }

void set_defaults(Route& route) {
  RailwayData& railway = route.railway;
  railway.disposal = Disposal::legacy;
  if (route.dialect == Dialect::rw) route.declared.ground_depth = 0.3;
  route.declared.aspect_speeds = {
      {0, 0}, {1, 25 * kilometres_an_hour}, {2, 55 * kilometres_an_hour}, {3, 75 * kilometres_an_hour}};
  railway.sections.push_back({0, {0, 4}});
  constexpr auto grey = static_cast<float>(usual_light / 255);
  constexpr double degree = std::numbers::pi / 180;
  railway.ambience.ambient_light = railway.ambience.directional_light = {grey, grey, grey};
  railway.ambience.light_direction =
      sdk::bve::light_from(sdk::bve::usual_sun_height * degree, sdk::bve::usual_sun_bearing * degree);
}

}  // namespace bve_route
