#include "scenery.hpp"

#include <wayside/sdk/bve.hpp>
#include <wayside/sdk/bve/measure.hpp>

namespace bve_route {

namespace {

/// The box around each model that is placed.
std::vector<Box> measure(v1::IHost& host, const Catalog& catalog, const std::deque<Placed>& scenery) {
  std::vector<Reference> models(catalog.size());
  for (const Placed& placed : scenery) {
    if (!models[placed.model]) models[placed.model] = catalog[placed.model];
  }
  return sdk::bve::measure(host, models);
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
