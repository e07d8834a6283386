#include <wayside/plugin.hpp>
#include <wayside/sdk/bve.hpp>
#include <wayside/world.hpp>

#include "route.hpp"
#include "schedule.hpp"
#include "signal_heads.hpp"

namespace bve_route {

namespace {

/// Runs the statements up to those of the pass `last`.
void run(Route& route, std::span<const Statement> statements, Pass last) {
  Command command(route.problems, route.units);
  for (std::size_t i = 0; i < statements.size() && statements[i].spec->pass <= last; ++i) {
    if (i % 256 == 0) route.host.check_cancelled().value();
    command.start(statements[i]);
    statements[i].spec->run(route, command);
  }
}

/// Whether a command may leave fewer things repeating in each block.
bool may_thin_out(const Statement& statement) {
  const std::string_view name = statement.spec->name;
  return name.ends_with("End") || name == "Track.Wall" || name == "Track.Dike";
}

/// Lays the line as its commands run, looking ahead so that one far too long is refused before it is laid.
void run_track(Route& route, std::span<const Statement> statements) {
  Command command(route.problems, route.units);
  std::size_t thinning = 0;
  for (std::size_t i = 0; i < statements.size(); ++i) {
    if (i % 256 == 0) route.host.check_cancelled().value();
    if (route.line.block_at(statements[i].position) > route.line.block().number) {
      thinning = std::max(thinning, i);
      while (thinning + 1 < statements.size() && !may_thin_out(statements[thinning])) ++thinning;
      route.line.check_room(statements[thinning].position, statements[thinning].place);
      route.line.advance(statements[i].position);
    }
    command.start(statements[i]);
    statements[i].spec->run(route, command);
  }
  if (!statements.empty()) route.line.check_room(route.line.scenery_end(), statements.back().place);
}

/// Runs the options, and the declarations up to those of the pass `last`.
Schedule declare(Route& route, const Script& script, Pass last) {
  set_defaults(route);
  route.railway.service.description = script.description;
  run(route, find_options(script, route.problems), Pass::options);
  Schedule commands =
      schedule(route.host, script, route.problems, route.units, route.railway.block_length, route.catalog.compatible());
  route.host.progress(0.1, "declarations").value();
  run(route, commands.declarations, last);
  return commands;
}

/// The first line of the route's comment, or else its file's name.
std::string title_of(const Route& route, const Request& request) {
  std::string_view comment = sdk::trim(route.railway.service.description);
  const std::string_view name = file_name(request.source);
  return std::string(comment.empty() ? name.substr(0, name.rfind('.')) : sdk::take_field(comment, '\n'));
}

Railway seal_railway(const Route& route) {
  Railway railway = *make_railway(route.host, route.railway);
  if (route.side_events.empty()) return railway;
  std::vector<TrackKey<double>> keys;
  std::vector<detail::EventLink> links;
  std::vector<std::uint32_t> rails;
  for (const auto& [event, rail] : route.side_events) {
    keys.push_back({event.position, event.value});
    links.push_back({event.kind, event.index});
    rails.push_back(rail);
  }
  Builder builder(route.host, railway);
  return *builder.copy("side_event.key", keys)
              .copy("side_event.link", links)
              .copy("side_event.rail", rails)
              .seal<Railway>();
}

class Plugin final : public v2::IPlugin {
  Result<void> probe(v2::IHost& host, const Request& request) override {
    if (request.kind == "texture") {
      if (request.parameters.boolean("signal_glow")) return {};
      return declined("it makes only the glow of signals");
    }
    if (dialect_of(request.source) == Dialect::rw) return {};
    const sdk::bve::CsvKind kind = *sdk::bve::classify_csv(host, request.source);
    if (kind == sdk::bve::CsvKind::route) return {};
    return declined(kind == sdk::bve::CsvKind::object ? "it is an object" : "it has no route commands");
  }

  Result<Content> load(v2::IHost& host, const Request& request) override {
    if (request.kind == "texture") return load_glow(host, request);
    Route route(host, request);
    const Script script = preprocess(host, route.problems, request, route.folders);
    const Schedule commands = declare(route, script, Pass::cycles);

    route.line.open(commands.first_position, commands.last_position);
    start_lineside(route, commands.first_position);
    run_track(route, commands.track);
    finish_stations(route);
    finish_signalling(route);
    route.line.finish();
    World world = *make_world(host, {title_of(route, request), {seal_railway(route)}});
    host.progress(1, "objects").value();
    return world;
  }

  Result<Parameters> describe(v2::IHost& host, const Request& request) override {
    if (request.kind == "texture") return host.describe({.source = request.source, .kind = request.kind});
    Route route(host, request);
    const Script script = preprocess(host, route.problems, request, route.folders);
    const Schedule commands = declare(route, script, Pass::facts);
    const auto stations = std::count_if(commands.track.begin(), commands.track.end(),
                                        [](const Statement& each) { return each.spec->name.starts_with("Track.Sta"); });
    const Service& service = route.railway.service;
    return Parameters{{"title", title_of(route, request)},
                      {"description", service.description},
                      {"picture", service.picture.source()},
                      {"loading_screen", route.declared.loading_screen},
                      {"train", service.train},
                      {"gauge", route.railway.gauge},
                      {"length", commands.last_position - commands.first_position},
                      {"stations", stations}};
  }
};

}  // namespace

}  // namespace bve_route

WAYSIDE_PLUGIN(bve_route::Plugin)
