#include <wayside/object.hpp>
#include <wayside/sdk/bve/measure.hpp>
#include <wayside/world.hpp>

namespace wayside::sdk::bve {

std::vector<Box> measure(v1::IHost& host, std::span<const Reference> models) {
  WorldData samples;
  for (std::uint32_t i = 0; i < models.size(); ++i) {
    if (models[i]) samples.placements.push_back({.reference = models[i], .tag = i + 1});
  }

  const Placements objects = host.traverse(*make_world(host, samples))->placements();
  std::vector<Box> object_boxes(objects.reference_count());
  for (std::size_t i = 0; i < object_boxes.size(); ++i) {
    object_boxes[i] = Object(objects.reference(i).wrapped()).mesh().bounds();
  }
  constexpr Transform to_bve{.z = {0, 0, -1}};
  std::vector<Box> boxes(models.size());
  for (std::size_t i = 0; i < objects.size(); ++i) {
    boxes.at(objects.tag(i) - 1).add((to_bve * objects.transform(i)).box(object_boxes[objects.reference_index(i)]));
  }
  return boxes;
}

}  // namespace wayside::sdk::bve
