#include "embed/c/animator.hpp"

#include <mutex>

#include <wayside/animator.hpp>

#include "platform/message.hpp"

using namespace wayside;
using namespace wayside::c_api;

struct wayside_animator : Handle {
  static constexpr const char* name = "animator";
  std::vector<Animator> copies;
  std::mutex mutex{};
};

namespace {

Result<Content> seal_poses(const std::vector<Animator>& copies) {
  std::vector<Pose> poses;
  std::vector<Voice> voices;
  std::vector<std::uint32_t> pose_copies;
  std::vector<std::uint32_t> voice_copies;
  for (std::uint32_t copy = 0; copy < copies.size(); ++copy) {
    std::ranges::copy(copies[copy].poses(), std::back_inserter(poses));
    std::ranges::copy(copies[copy].voices(), std::back_inserter(voices));
    pose_copies.resize(poses.size(), copy);
    voice_copies.resize(voices.size(), copy);
  }
  Builder record(answer_store(), "poses");
  record.copy("copies", pose_copies).copy("voice.copies", voice_copies);
  add_column(record, "objects", poses, &Pose::object);
  add_column(record, "transforms", poses, &Pose::transform);
  add_column(record, "texture_shifts", poses, &Pose::texture_shift);
  add_column(record, "track_offsets", poses, &Pose::track_offset);
  std::vector<std::string_view> overrides;
  std::ranges::transform(poses, std::back_inserter(overrides), &Pose::texture_override);
  record.texts("texture_overrides", overrides);

  add_column(record, "voice.numbers", voices, &Voice::number);
  add_column(record, "voice.positions", voices, &Voice::position);
  add_column(record, "voice.track_offsets", voices, &Voice::track_offset);
  add_column(record, "voice.volumes", voices, &Voice::volume);
  add_column(record, "voice.pitches", voices, &Voice::pitch);
  add_column(record, "voice.radii", voices, [](const Voice& voice) { return voice.sound->radius; });
  add_column(record, "voice.loops", voices, [](const Voice& voice) { return voice.sound->loops; });
  for (const Voice& voice : voices) record.add("voice.sound", voice.sound->sound);
  return record.seal();
}

}  // namespace

Content c_api::make_animator(const Rig& rig, std::uint32_t copies, std::uint64_t seed, wayside_animator*& made) {
  auto handle = make_handle<wayside_animator>(std::vector<Animator>());
  for (std::uint32_t copy = 0; copy < copies; ++copy) handle->copies.emplace_back(rig, seed + copy);
  Builder record(answer_store(), "rig");
  for (const Object& object : rig.objects()) record.add("object", object);
  Content sealed = *record.texts("variables", rig.variables()).seal();
  made = handle.release();
  return sealed;
}

wayside_result wayside_animator_create(wayside_host* host, const wayside_content* object, uint32_t copies,
                                       uint64_t seed, wayside_animator** animator) {
  return answer([&] {
    auto& made = output(animator, "animator");
    Host& self = *use(host).host;
    if (const std::uint64_t most = self.limits().placements; copies == 0 || copies > most) {
      reject_argument(host::concat("'copies' must be from 1 to ", most, ", which is limits.placements"));
    }
    return make_animator(*make_rig(self, required_content<Object>(object, "object")), copies, seed, made);
  });
}

wayside_result wayside_animator_update(wayside_animator* animator, double seconds, const double* values, uint64_t count,
                                       wayside_read_element read, void* context) {
  return answer([&] {
    const std::scoped_lock lock(use(animator).mutex);
    std::vector<Animator>& copies = animator->copies;
    const std::size_t variables = copies.front().rig().variables().size();
    if (count != variables && count != variables * copies.size()) {
      reject_argument(host::concat("'values' has ", count, " numbers, but the rig has ", variables, " variables and ",
                                   copies.size(), " copies"));
    }
    const auto given = elements(values, count, "values");
    for (std::uint32_t copy = 0; copy < copies.size(); ++copy) {
      const auto own = given.subspan(count == variables ? 0 : copy * variables);
      copies[copy].update(seconds, [&](const Variable& variable) {
        const bool asks = variable.index && read != nullptr;
        return asks ? read(context, copy, variable.number, *variable.index) : own[variable.number];
      });
    }
    return seal_poses(copies);
  });
}
