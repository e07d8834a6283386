#include <wayside/plugin.hpp>
#include <wayside/world.hpp>

#include "map.hpp"
#include "panorama.hpp"
#include "script.hpp"

namespace bve5 {

namespace {

/// In metres. The scenery runs on this far past the last stop, so that the driver sees no edge.
constexpr double run_on = 600;

/// A scenario, and the statements of its map.
struct Reading {
  Reading(v1::IHost& host, const Request& request)
      : sources(host, request.parameters),
        dice(request.parameters),
        scenario(open_scenario(host, sources, dice, request.source)),
        script(evaluate(host, sources, dice, scenario.map)),
        map{host, sources, std::string(folder_of(scenario.map.path))} {
    start_operation(map, script.first_distance);
    start_ambience(map);
  }

  [[nodiscard]] bool loads_lists() const {
    return !script.statements.empty() && script.statements.front().spec->pass == Pass::lists;
  }

  template <class Wanted>
  void run(Wanted wanted) {
    std::size_t count = 0;
    for (const Statement& statement : script.statements) {
      if (!wanted(*statement.spec)) continue;
      if (++count % 256 == 0) map.host.check_cancelled().value();
      statement.spec->run(map, Arguments(statement, sources));
    }
  }

  Sources sources;
  Dice dice;
  Scenario scenario;
  Script script;
  Map map;
};

class Plugin final : public v2::IPlugin {
  Result<void> probe(v2::IHost& host, const Request& request) override {
    if (request.kind == "texture") {
      if (request.parameters.boolean("panorama")) return {};
      return declined("it paints only the backgrounds of maps");
    }
    const std::optional<Header> header = read_header(sdk::peek_text(host, request.source)->text);
    if (!header) return declined("its first line does not start with 'BveTs'");
    if (header->kind == "scenario" || header->kind == "map") return {};
    return declined("it is a BVE5 " + sdk::quote(sdk::name_to_utf8(header->kind)) + "; open the scenario that uses it");
  }

  Result<Content> load(v2::IHost& host, const Request& request) override {
    if (request.kind == "texture") return paint_panorama(host, request.source);
    Reading reading(host, request);
    Map& map = reading.map;
    RailwayData& railway = map.railway;
    railway.service = reading.scenario.service;
    if (reading.scenario.is_bare_map && !reading.loads_lists()) {
      host.report({Severity::note, "this map loads no lists, so it may be part of another; open its scenario instead"});
      map.lists.mark_incomplete();
    }
    host.progress(0.1, "lists").value();
    reading.run([](const StatementSpec& spec) { return spec.pass != Pass::lineside; });

    const double last = reading.script.last_distance;
    host.progress(0.3, "track").value();
    map.tracks.survey(host, reading.script.first_distance, last + run_on);
    reading.run([](const StatementSpec& spec) { return spec.pass == Pass::lineside; });
    finish_operation(map);
    finish_ambience(map);
    finish_scenery(map, (railway.stations.empty() ? last : railway.stations.back().stops.front().position) + run_on);

    railway.disposal = Disposal::accurate;
    railway.gauge = map.tracks.gauge();
    railway.block_length = block_length;
    railway.end = (std::floor(last / block_length) + 1) * block_length;
    railway.rails = map.tracks.rails(host);
    Builder world(host, *make_world(host, {reading.scenario.title, {*make_railway(host, railway)}}));
    host.progress(0.4, "objects").value();
    place_scenery(host, map.tracks, map.scenery, railway.signals, world);
    host.progress(1, "placements").value();
    return world.seal();
  }

  Result<Parameters> describe(v2::IHost& host, const Request& request) override {
    if (request.kind == "texture")
      return Parameters{{"width", panorama_width}, {"height", panorama_height}, {"frames", 1}};
    Reading reading(host, request);
    reading.run([](const StatementSpec& spec) { return spec.name.find("Gauge") != std::string_view::npos; });
    const auto stations = std::count_if(reading.script.statements.begin(), reading.script.statements.end(),
                                        [](const Statement& each) { return each.spec->name == "Station[].Put"; });
    const Scenario& scenario = reading.scenario;
    return Parameters{{"title", scenario.title},
                      {"description", scenario.service.description},
                      {"picture", scenario.service.picture.source()},
                      {"loading_screen", ""},
                      {"train", scenario.service.train},
                      {"author", scenario.author},
                      {"gauge", reading.map.tracks.gauge()},
                      {"length", reading.script.last_distance - reading.script.first_distance},
                      {"stations", stations}};
  }
};

}  // namespace

}  // namespace bve5

WAYSIDE_PLUGIN(bve5::Plugin)
