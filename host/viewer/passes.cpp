#include "passes.hpp"

namespace wayside::viewer {
namespace {

/// From further than this many times its radius, the order within a run hardly shows.
constexpr double sorting_reach = 12;

bool loading(const Look& look) {
  const auto waits = [](const GpuTexture* texture) { return texture != nullptr && texture->loading; };
  return waits(look.day) || waits(look.night) || waits(look.light_map);
}

Coverage texture_coverage(const Look& look) {
  const auto of = [](const GpuTexture* texture) { return texture != nullptr ? texture->coverage : Coverage::solid; };
  return std::max(of(look.day), of(look.night));
}

/// Whether it lets light through, whatever its texture holds.
bool sheer(const Look& look) {
  const Material& material = look.material;
  if (material.blend == Blend::opaque) return false;
  return material.blend == Blend::additive || material.color.a < 1 || material.glow.half_distance > 0;
}

void append(std::vector<Stroke>& strokes, const Stroke& stroke) {
  if (!strokes.empty()) {
    Stroke& last = strokes.back();
    if (last.drawing == stroke.drawing && last.look == stroke.look && last.rank == stroke.rank &&
        last.first + last.count == stroke.first) {
      last.count += stroke.count;
      return;
    }
  }
  strokes.push_back(stroke);
}

void append_by_distance(std::vector<Stroke>& strokes, const Stroke& whole, const Run& run, Vec3d eye) {
  const Drawing& drawing = *whole.drawing;
  const auto rank_of = [&](Vec3f point) {
    const double distance = length(drawing.transform.point(to_double(point)) - eye);
    return std::isnan(distance) ? 0 : -distance;
  };
  const double rank = rank_of(run.center);
  if (!run.centers || -rank > sorting_reach * length(drawing.transform.direction({run.radius, 0, 0}))) {
    return append(strokes, {whole.drawing, whole.look, run.first, run.count, rank});
  }
  const auto centers = drawing.geometry->centers().subspan(*run.centers, run.count);
  for (std::uint32_t i = 0; i < run.count; ++i) {
    append(strokes, {whole.drawing, whole.look, run.first + i, 1, rank_of(centers[i])});
  }
}

void add_run(Passes& passes, const Drawing& drawing, const Look& look, const Run& run, Vec3d eye) {
  const Stroke stroke{&drawing, &look, run.first, run.count, static_cast<double>(look.material.draw_order)};
  const Coverage coverage =
      look.vertex_alpha && look.material.blend != Blend::opaque ? Coverage::blended : texture_coverage(look);
  passes.triangles += run.count;
  if (look.material.draw_order > 0) return append(passes.decals, stroke);
  if (!sheer(look)) {
    if (coverage == Coverage::solid) return append(passes.solid, stroke);
    if (coverage == Coverage::cut_out) return append(passes.cut_out, stroke);
    append(passes.cores, stroke);
  }
  append_by_distance(passes.blended, stroke, run, eye);
}

}  // namespace

void Passes::arrange(const DrawList& list, const Frame& frame) {
  for (auto* strokes : {&solid, &cut_out, &cores, &decals, &blended}) strokes->clear();
  triangles = 0;
  for (const Drawing& drawing : list.drawings) {
    for (const Batch& batch : drawing.geometry->batches()) {
      if (loading(batch.look)) continue;
      for (const Run& run : batch.runs) {
        if (drawing.whole || list.shown[run.object]) add_run(*this, drawing, batch.look, run, frame.eye.origin);
      }
    }
  }
  for (auto* strokes : {&decals, &blended}) {
    std::stable_sort(strokes->begin(), strokes->end(),
                     [](const Stroke& a, const Stroke& b) { return a.rank < b.rank; });
  }
}

}  // namespace wayside::viewer
