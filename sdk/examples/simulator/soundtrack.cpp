#include "soundtrack.hpp"

#include <wayside/request.hpp>

namespace simulator {

namespace {

/// In metres. Flanges squeal on a tighter curve.
constexpr double squealing_radius = 500;

std::string line_for(std::string_view verb, std::string_view purpose, const Reference& sound) {
  return "sound " + std::string(verb) + ": " + std::string(purpose) + " (" + std::string(file_name(sound.source())) +
         ")";
}

}  // namespace

Soundtrack::Soundtrack(const TrainSounds& sounds, std::vector<MotorTable> motor_tables, Print print)
    : motor_tables_(std::move(motor_tables)), print_(std::move(print)) {
  for (const TrainSound& each : sounds.list()) sounds_[{each.purpose, each.index}] = each.sound;
}

void Soundtrack::announce(std::string_view verb, const Key& key) const {
  if (const auto found = sounds_.find(key); found != sounds_.end()) print_(line_for(verb, key.first, found->second));
}

void Soundtrack::play(std::string_view purpose, const Reference& sound) const {
  if (sound) print_(line_for("plays", purpose, sound));
}

void Soundtrack::play(const std::string& purpose, std::uint32_t index) const { announce("plays", {purpose, index}); }

void Soundtrack::move_doors(Doors doors, bool open) const {
  const std::string purpose = open ? "door.open" : "door.close";
  if (doors == Doors::left || doors == Doors::both) play(purpose + "_left");
  if (doors == Doors::right || doors == Doors::both) play(purpose + "_right");
}

void Soundtrack::move_handles(const Physics& train, Handles from, Handles to) const {
  if (to.power > from.power) play(to.power == train.controls().power_notches ? "power_handle.max" : "power_handle.up");
  if (to.power < from.power) play(to.power == 0 ? "power_handle.min" : "power_handle.down");
  if (to.brake > from.brake) play("brake_handle.apply");
  if (to.brake < from.brake) {
    play(to.brake == 0 ? "brake_handle.min" : "brake_handle.release");
    play("brake.release");
  }
}

void Soundtrack::pass(const Railway& railway, const TrackEvent& event) {
  if (event.kind == EventKind::run_sound) run_sound_ = event.index;
  if (event.kind == EventKind::flange_sound) flange_sound_ = event.index;
  if (event.kind == EventKind::horn) play("horn", event.index);
  if (event.kind == EventKind::rail_switch) play("points", run_sound_);
  if (event.kind == EventKind::sound) {
    const TrackSound sound = railway.sounds()[event.index];
    play(sound.position ? "lineside" : "announcement", sound.sound);
  }
}

void Soundtrack::update(const Physics& train, Handles handles, double curvature) {
  std::set<Key> wanted{{"noise", 0}};
  if (train.speed() > 0) {
    wanted.emplace("run", run_sound_);
    if (std::abs(curvature) > 1 / squealing_radius) wanted.emplace("flange", flange_sound_);
    for (const MotorTable& table : motor_tables_) {
      const MotorTone tone = tone_at(table, train.speed());
      const bool working = table.braking ? handles.brake > 0 : train.traction() > 0;
      if (working && tone.sound >= 0) wanted.emplace("motor", static_cast<std::uint32_t>(tone.sound));
    }
  }
  for (const Key& key : looping_) {
    if (!wanted.contains(key)) announce("stops", key);
  }
  for (const Key& key : wanted) {
    if (!looping_.contains(key)) announce("starts", key);
  }
  looping_ = std::move(wanted);
}

}  // namespace simulator
