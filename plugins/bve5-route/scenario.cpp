#include "scenario.hpp"

#include <map>

#include <wayside/sdk/decimal_comma.hpp>

namespace bve5 {

namespace {

struct Setting {
  std::string_view value;
  Place place;
};

/// By key, in lower case.
std::map<std::string, Setting> read_settings(Sources& sources, const Source& source) {
  constexpr std::array<std::string_view, 8> keys{"route",  "vehicle", "title",   "routetitle",
                                                 "author", "image",   "comment", "vehicletitle"};
  std::map<std::string, Setting> settings;
  for (const sdk::Line& line : sdk::Lines(source.body)) {
    std::string_view rest = sdk::trim(line.text.substr(0, line.text.find_first_of("#;")));
    if (rest.empty()) continue;
    const Place place = source.place(line.number);
    const std::string_view key = sdk::take_field(rest, '=');
    if (std::find(keys.begin(), keys.end(), sdk::to_lower(key)) == keys.end()) {
      sources.warn(place, sdk::quote(key) + " is no setting of a scenario, such as 'Route = map.txt'; skipped");
    }
    settings[sdk::to_lower(key)] = {sdk::trim(rest), place};
  }
  return settings;
}

/// One of `a.txt * 2 | b.txt`. Empty if the setting is.
std::string_view choose(Sources& sources, Dice& dice, const Setting& setting) {
  std::vector<std::string_view> names;
  std::vector<double> weights;
  for (std::string_view choice : sdk::split(setting.value, '|')) {
    const std::string_view name = sdk::take_field(choice, '*');
    if (name.empty()) continue;
    const double weight = sdk::trim(choice).empty() ? 1 : sdk::parse_number(choice).value_or(-1);
    if (weight < 0) {
      sources.error(setting.place, "the weight " + sdk::quote(sdk::trim(choice)) +
                                       " must be a number from 0 up; 1 is used" + sdk::decimal_comma_advice(choice));
    }
    names.push_back(name);
    weights.push_back(weight < 0 ? 1 : weight);
  }
  return names.empty() ? std::string_view() : names[dice.weighted(weights)];
}

/// Its path if it is there, and otherwise its name. Vehicles are installed apart from routes.
std::string find_vehicle(v1::IHost& host, Sources& sources, Place place, std::string_view name) {
  if (name.empty()) return {};
  const auto vehicle = sdk::bve::find_in(host, {}, name);
  if (vehicle) return std::string(vehicle->path());
  sources.warn(place, sdk::bve::explain(vehicle.error(), name) + "; the route loads without its vehicle");
  return std::string(name);
}

Reference find_picture(v1::IHost& host, Sources& sources, const Setting& image) {
  if (image.value.empty()) return {};
  const auto picture = host.register_content({sdk::bve::path_in(host, {}, image.value), "texture"});
  if (picture) return *picture;
  sources.warn(image.place, sdk::bve::explain(picture.error(), image.value) + "; the scenario has no picture");
  return {};
}

}  // namespace

Scenario open_scenario(v1::IHost& host, Sources& sources, Dice& dice, std::string_view path) {
  const std::string stem(file_name(path).substr(0, file_name(path).rfind('.')));
  if (read_header(sdk::peek_text(host, path)->text).value_or(Header()).kind == "map") {
    return {.map = *sources.open({}, path, "Map"), .title = stem, .is_bare_map = true};
  }
  const Source source = *sources.open({}, path, "Scenario");
  std::map<std::string, Setting> settings = read_settings(sources, source);

  const std::string_view name = choose(sources, dice, settings["route"]);
  if (name.empty()) throw Failure(failed("the scenario names no map; add a line such as 'Route = map.txt'"));
  const auto map = sources.open(folder_of(source.path), name, "Map");
  if (map.status() == Status::cancelled || map.status() == Status::over_limit) throw Failure(map.error());
  if (!map) throw Failure(failed(sdk::bve::explain(map.error(), name), sources.locate(settings["route"].place)));

  const auto text = [&](const char* key) { return std::string(settings[key].value); };
  Scenario scenario{*map, text("title").empty() ? stem : text("title"), text("author")};
  scenario.service.description = text("comment");
  scenario.service.timetable_title = text("routetitle");
  scenario.service.train =
      find_vehicle(host, sources, settings["vehicle"].place, choose(sources, dice, settings["vehicle"]));
  scenario.service.picture = find_picture(host, sources, settings["image"]);
  return scenario;
}

}  // namespace bve5
