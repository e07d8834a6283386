#include "scenery.hpp"

#include <wayside/sdk/bve.hpp>
#include <wayside/world.hpp>

namespace bve_route {

namespace {

/// The box around each model that is placed, and around all that it places in turn, in openBVE's space.
std::vector<Box> measure(v1::IHost& host, const Catalog& catalog, const std::deque<Placed>& scenery) {
  WorldData samples;
  std::vector<bool> listed(catalog.size());
  for (const Placed& placed : scenery) {
    if (!listed[placed.model])
      samples.placements.push_back({.reference = catalog[placed.model], .tag = placed.model + 1});
    listed[placed.model] = true;
  }

  const Placements objects = host.traverse(*make_world(host, samples))->placements();
  std::vector<Box> object_boxes(objects.reference_count());
  for (std::size_t i = 0; i < object_boxes.size(); ++i) {
    object_boxes[i] = Object(objects.reference(i).wrapped()).mesh().bounds();
  }
  constexpr Transform to_bve{.z = {0, 0, -1}};
  std::vector<Box> boxes(catalog.size());
  for (std::size_t i = 0; i < objects.size(); ++i) {
    boxes.at(objects.tag(i) - 1).add((to_bve * objects.transform(i)).box(object_boxes[objects.reference_index(i)]));
  }
  return boxes;
}

TrackRange accurate_range(const Placed& placed, const Box& box, double block_length) {
  auto first = static_cast<double>(placed.block - 1);
  auto last = static_cast<double>(placed.block + 2);
  if (!box.empty()) {
    const Vec3d along = to_double(placed.along);
    const double middle = placed.position + dot(along, box.center());
    const double reach = dot(Vec3d{std::abs(along.x), std::abs(along.y), std::abs(along.z)}, box.size()) / 2;
    first = std::min(first, std::floor((middle - reach) / block_length));
    last = std::max(last, std::ceil((middle + reach) / block_length));
  }
  return {placed.position, first * block_length, last * block_length};
}

}  // namespace

void place_scenery(v1::IHost& host, const Catalog& catalog, const std::deque<Placed>& scenery, Disposal disposal,
                   double block_length) {
  host.progress(0.5, "objects").value();
  const std::vector<Box> boxes = disposal == Disposal::accurate ? measure(host, catalog, scenery) : std::vector<Box>();
  constexpr std::size_t batch_size = 256;
  std::vector<Placement> batch;
  std::size_t done = 0;
  for (const Placed& placed : scenery) {
    const auto block = static_cast<double>(placed.block);
    const TrackRange range = boxes.empty()
                                 ? TrackRange{placed.position, block * block_length, (block + 1) * block_length}
                                 : accurate_range(placed, boxes[placed.model], block_length);
    batch.push_back({catalog[placed.model], sdk::bve::to_wayside(placed.transform), range, placed.role, placed.tag});
    if (batch.size() < batch_size && &placed != &scenery.back()) continue;
    host.place(batch).value();
    done += batch.size();
    host.progress(0.7 + 0.25 * static_cast<double>(done) / static_cast<double>(scenery.size()), "objects").value();
    batch.clear();
  }
}

}  // namespace bve_route
