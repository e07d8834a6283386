// Cars, consists, and what drives them.
#include <wayside/driving.hpp>

#include "section.hpp"

namespace wayside::json {

namespace {

Json facts(const Car& car) { return {{"length", car.length()}, {"mass", car.mass()}, {"motor", car.motor()}}; }

void summarize_car(v1::IHost& /*host*/, const Content& content, Json& summary) { summary = facts(Car(content)); }

void summarize_consist(v1::IHost& /*host*/, const Content& content, Json& summary) {
  summary["cars"] = Consist(content).car_count();
}

void summarize_sounds(v1::IHost& /*host*/, const Content& content, Json& summary) {
  summary["sounds"] = TrainSounds(content).list().size();
}

void list_sounds(v1::IHost& /*host*/, const Content& content, Lists& lists) {
  lists.open("sounds");
  for (const TrainSound& each : TrainSounds(content).list()) {
    lists.add({{"purpose", each.purpose}, {"index", each.index}, {"file", each.sound.source()}, {"loops", each.loops}});
  }
}

/// Each array of the record under its own name, but for the curves.
Json controls_json(const Content& record) {
  Json controls = Json::object();
  for (const wayside_array& array : record.arrays()) {
    const std::string name(from_abi(array.name));
    if (array.components > 1) continue;
    if (array.scalar == WAYSIDE_SCALAR_TEXT) {
      controls[name] = record.text(name);
    } else if (array.scalar == WAYSIDE_SCALAR_TEXTS) {
      controls[name] = record.texts(name);
    } else if (array.count == 1 && name.find("delays.") == std::string::npos) {
      controls[name] = scalar_at(array, 0);
    } else {
      Json& list = controls[name] = Json::array();
      for (std::size_t i = 0; i < array.count; ++i) list.push_back(scalar_at(array, i));
    }
  }
  return controls;
}

void list_controls(v1::IHost& host, const TrainControls& controls, Lists& lists) {
  lists.set("controls", controls_json(*controls.seal(host)));  // Sealed again, it has every field.
  lists.open("acceleration");
  for (std::uint32_t notch = 1; notch <= controls.power_notches; ++notch) {
    Json curve = Json::array();
    for (int kmh = 0; kmh <= 120; kmh += 10) curve.push_back(acceleration_at(controls, notch, kmh / 3.6));
    lists.add(curve);
  }
}

void list_consist(v1::IHost& host, const Content& content, Lists& lists) {
  const Consist consist(content);
  lists.open("cars");
  for (const Car& car : consist.cars()) lists.add(facts(car));
  lists.open("driver_eye");
  for (const Json& coordinate : point(consist.driver_eye())) lists.add(coordinate);

  const Driving driving = driving_of(consist);
  if (driving.controls) list_controls(host, *driving.controls, lists);
  if (driving.cab) lists.set("cab", driving.cab.source());
  if (!driving.sounds) return;
  const auto sounds = host.resolve(driving.sounds);
  if (sounds.status() == Status::cancelled) throw Failure(sounds.error());
  if (!sounds) return host.report(sounds.error().diagnostic());
  list_sounds(host, *sounds, lists);
}

}  // namespace

std::vector<Section> train_sections() {
  return {{Car::type_name, summarize_car},
          {Consist::type_name, summarize_consist, list_consist},
          {TrainSounds::type_name, summarize_sounds, list_sounds}};
}

}  // namespace wayside::json
