// What the driver sees, hears and feels along the line.
#include <numbers>

#include <wayside/sdk/bve/sunlight.hpp>

#include "map.hpp"

namespace bve5 {

namespace {

/// From the arguments `red, green, blue`, each from 0 to `full`. What is left out is as in `otherwise`.
Vec3d read_color(const Arguments& given, std::size_t first, double full, Vec3d otherwise) {
  const auto channel = [&](std::size_t i, double usual) {
    return std::clamp(given.number(first + i, usual * full) / full, 0.0, 1.0);
  };
  return {channel(0, otherwise.x), channel(1, otherwise.y), channel(2, otherwise.z)};
}

template <Color Ambience::* Light>
void set_light(Map& map, const Arguments& given) {
  const Vec3f color = to_float(read_color(given, 0, 1, {}));
  map.railway.ambience.*Light = {color.x, color.y, color.z};
}

void aim_light(Map& map, const Arguments& given) {
  const double height = given.angle(0);
  map.railway.ambience.light_direction = sdk::bve::light_from(height, given.angle(1));
}

void interpolate_fog(Map& map, const Arguments& given) {
  FogKey key = map.fog.empty() ? FogKey{0, 0.0, {.color = {1, 1, 1}}} : map.fog.back();
  key.distance = given.distance();
  if (given.has(0)) key.density = given.amount(0);
  key.fog.color = read_color(given, 1, 1, key.fog.color);
  map.fog.push_back(key);
}

void legacy_fog(Map& map, const Arguments& given) {
  const Fog fog{1, given.number(0), given.number(1), read_color(given, 2, 255, {0.5, 0.5, 0.5})};
  const double distance = given.distance();
  map.fog.push_back(map.fog.empty() ? FogKey{0, 0.0, fog} : map.fog.back());
  map.fog.back().distance = distance;
  map.fog.push_back({distance, fog.start < fog.end ? std::nullopt : std::optional(0.0), fog});
}

/// Exponential fog hides 1 - exp(-density * d) at distance d. The line that is nearest to that reaches 1 at
/// 2 / density. Thin fog keeps to one end and weakens, so that it fades evenly from key to key.
Fog linear_fog(double density, Vec3d color) {
  constexpr double farthest_end = 4000;
  const double end = density * farthest_end > 2 ? 2 / density : farthest_end;
  return {std::min(density * end / 2, 1.0), 0, end, color};
}

void change_background(Map& map, const Arguments& given) {
  const Reference* model = map.lists.structures.find(given.text(0), map.sources, given.place());
  if (model == nullptr || !*model) return;
  const Request picture{std::string(model->source()), "texture", {{"panorama", true}}, "bve5-route"};
  std::vector<Background>& shown = map.railway.backgrounds;
  if (!shown.empty() && shown.back().track_position == given.distance()) shown.pop_back();
  shown.push_back({given.distance(), *map.host.register_content(picture), 1, true});
}

void cab_light(Map& map, const Arguments& given) {
  std::vector<TrackKey<double>>& keys = map.railway.brightness;
  keys.push_back({given.distance(), std::clamp(given.number(0, keys.empty() ? 1 : keys.back().value), 0.0, 1.0)});
}

/// The grades of accuracy of older routes, a from 0 to 4, are converted to a sideways deviation of
/// (2 a² + a + 8) tenths of a millimetre.
void irregularity(Map& map, const Arguments& given) {
  const double grade = (std::sqrt(std::max(8e4 * given.amount(0) - 63, 1.0)) - 1) / 4;
  map.add_event(given, EventKind::roughness, 0, std::min(grade / 4, 1.0));
}

/// The wheels' grip is a (1 + b v) / (1 + c v) at v km/h. It is compared with that of dry rails at one speed.
void adhesion(Map& map, const Arguments& given) {
  constexpr double speed = 35;
  const auto grip = [](Vec3d terms) { return terms.x * (1 + terms.y * speed) / (1 + terms.z * speed); };
  const Vec3d terms{given.amount(0), given.amount(1), given.amount(2)};
  map.add_event(given, EventKind::adhesion, 0, grip(terms) / grip({0.35, 0, 0.01}));
}

void add_sound(Map& map, const Arguments& given, List<Reference>& list, std::optional<Vec3d> position) {
  const Reference* sound = map.find(list, given);
  if (sound == nullptr || !*sound) return;
  map.add_event(given, EventKind::sound, map.railway.sounds.size());
  map.railway.sounds.push_back({*sound, position});
}

void play_sound(Map& map, const Arguments& given) { add_sound(map, given, map.lists.sounds, std::nullopt); }

void put_sound(Map& map, const Arguments& given) {
  const Transform frame = map.tracks.frame(map.tracks.own, given.distance(), {});
  const Vec3d position = frame.point({given.number(0), given.number(1), 0});
  add_sound(map, given, map.lists.fixed_sounds, sdk::bve::to_wayside(position));
}

template <EventKind Kind>
void change_noise(Map& map, const Arguments& given) {
  map.add_event(given, Kind, given.index(0));
}

void left_to_simulator(Map& /*map*/, const Arguments& /*given*/) {}

constexpr std::array ambience_table{StatementSpec{"Light.Ambient", set_light<&Ambience::ambient_light>, 3},
                                    StatementSpec{"Light.Diffuse", set_light<&Ambience::directional_light>, 3},
                                    StatementSpec{"Light.Direction", aim_light, 2},
                                    StatementSpec{"Fog.Interpolate", interpolate_fog, 4},
                                    StatementSpec{"Fog.Set", interpolate_fog, 4},
                                    StatementSpec{"Legacy.Fog", legacy_fog, 5},
                                    StatementSpec{"Background.Change", change_background, 1},
                                    StatementSpec{"DrawDistance.Change", left_to_simulator, 1},
                                    StatementSpec{"CabIlluminance.Interpolate", cab_light, 1},
                                    StatementSpec{"CabIlluminance.Set", cab_light, 1},
                                    StatementSpec{"Irregularity.Change", irregularity, 6},
                                    StatementSpec{"Adhesion.Change", adhesion, 3},
                                    StatementSpec{"Sound[].Play", play_sound, 0},
                                    StatementSpec{"Sound3D[].Put", put_sound, 2},
                                    StatementSpec{"RollingNoise.Change", change_noise<EventKind::run_sound>, 1},
                                    StatementSpec{"FlangeNoise.Change", change_noise<EventKind::flange_sound>, 1},
                                    StatementSpec{"JointNoise.Play", left_to_simulator, 1}};

}  // namespace

std::span<const StatementSpec> ambience_statements() { return ambience_table; }

void start_ambience(Map& map) {
  constexpr double degree = std::numbers::pi / 180;
  map.railway.ambience.light_direction =
      sdk::bve::light_from(sdk::bve::usual_sun_height * degree, sdk::bve::usual_sun_bearing * degree);
}

void finish_ambience(Map& map) {
  // Density changes evenly from key to key, but a railway's fog mixes its end, so keys are added between them.
  constexpr int steps = 16;
  const FogKey* before = nullptr;
  for (const FogKey& key : map.fog) {
    const bool thickens = before != nullptr && before->density && key.density && before->density != key.density;
    for (int i = 1; thickens && i < steps; ++i) {
      const double part = static_cast<double>(i) / steps;
      map.railway.fog.push_back(
          {std::lerp(before->distance, key.distance, part),
           linear_fog(std::lerp(*before->density, *key.density, part), mix(before->fog, key.fog, part).color)});
    }
    map.railway.fog.push_back({key.distance, key.density ? linear_fog(*key.density, key.fog.color) : key.fog});
    before = &key;
  }
}

}  // namespace bve5
