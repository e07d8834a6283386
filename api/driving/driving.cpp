// The records of motor tables, sounds and cabs, and their places in a consist.
#include <wayside/driving.hpp>

namespace wayside {
namespace {

Result<Content> seal_motor_table(Store& store, const MotorTable& table) {
  std::vector<std::int32_t> sounds;
  std::vector<double> pitches;
  std::vector<double> volumes;
  for (const MotorTone& tone : table.tones) {
    sounds.push_back(tone.sound);
    pitches.push_back(tone.pitch);
    volumes.push_back(tone.volume);
  }
  Builder builder(store, MotorTable::type_name);
  builder.value("braking", table.braking).value("speed_step", table.speed_step);
  return builder.copy("sound", sounds).copy("pitch", pitches).copy("volume", volumes).seal();
}

MotorTable read_motor_table(const Content& record) {
  MotorTable table{record.value<bool>("braking"), record.value<double>("speed_step")};
  const auto sounds = record.array<std::int32_t>("sound");
  const auto pitches = record.array<double>("pitch");
  const auto volumes = record.array<double>("volume");
  for (std::size_t i = 0; i < sounds.size(); ++i) table.tones.push_back({sounds[i], pitches[i], volumes[i]});
  return table;
}

TrainSound read_train_sound(const Content& record) {
  const TrainSound usual;
  return {std::string(record.text("purpose")), record.value<std::uint32_t>("index"), record.child<Reference>("sound"),
          record.value<bool>("loops"),         record.value("anchor", usual.anchor), record.value<Vec3d>("offset"),
          record.value("radius", usual.radius)};
}

}  // namespace

MotorTone tone_at(const MotorTable& table, double speed) {
  if (table.tones.empty()) return {};
  const double place = std::nearbyint(std::abs(speed) / table.speed_step);
  return place < static_cast<double>(table.tones.size()) ? table.tones[static_cast<std::size_t>(place)]
                                                         : table.tones.back();
}

std::vector<TrainSound> TrainSounds::list() const {
  std::vector<TrainSound> sounds;
  for (const Content& record : child_list("sound")) sounds.push_back(read_train_sound(record));
  return sounds;
}

std::optional<TrainSound> TrainSounds::find(std::string_view purpose, std::uint32_t index) const {
  for (const wayside_child& each : children("sound")) {
    const Content record = share(each.content);
    if (record.text("purpose") == purpose && record.value<std::uint32_t>("index") == index) {
      return read_train_sound(record);
    }
  }
  return std::nullopt;
}

Result<TrainSounds> make_train_sounds(Store& store, std::span<const TrainSound> sounds) {
  Builder all(store, TrainSounds::type_name);
  for (const TrainSound& sound : sounds) {
    Builder one(store, TrainSound::type_name);
    one.text("purpose", sound.purpose).value("index", sound.index).add("sound", sound.sound);
    one.value("loops", sound.loops).value("anchor", sound.anchor).value("offset", sound.offset);
    const auto sealed = one.value("radius", sound.radius).seal();
    if (!sealed) return sealed.error();
    all.add("sound", *sealed);
  }
  return all.seal<TrainSounds>();
}

Reference Cab::object() const { return child<Reference>("object"); }

std::optional<PanelLayout> Cab::panel() const {
  const auto layout = array<PanelLayout>("panel");
  return layout.empty() ? std::nullopt : std::optional(layout.front());
}

Result<Cab> make_cab(Store& store, const Reference& object, const std::optional<PanelLayout>& panel) {
  Builder builder(store, Cab::type_name);
  if (panel) builder.value("panel", *panel);
  if (object) set_placements(builder.add("object", object), std::array{Placement{object}});
  return builder.seal<Cab>();
}

Driving driving_of(const Consist& consist) {
  Driving driving{.sounds = consist.child<Reference>("driving.sounds"), .cab = consist.child<Reference>("driving.cab")};
  if (const Content controls = consist.child("driving.controls")) driving.controls = *TrainControls::from(controls);
  for (const Content& table : consist.child_list("driving.motor_table"))
    driving.motor_tables.push_back(read_motor_table(table));
  return driving;
}

Result<Consist> with_driving(Store& store, const Consist& base, const Driving& driving) {
  try {
    Builder builder(store, base);
    builder.set("driving.controls", driving.controls ? *driving.controls->seal(store) : Content())
        .remove("driving.motor_table");
    for (const MotorTable& table : driving.motor_tables)
      builder.add("driving.motor_table", *seal_motor_table(store, table));
    return builder.set("driving.sounds", driving.sounds).set("driving.cab", driving.cab).seal<Consist>();
  } catch (const Failure& failure) {
    return failure.error();
  }
}

}  // namespace wayside
