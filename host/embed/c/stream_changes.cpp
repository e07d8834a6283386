#include "embed/c/stream_changes.hpp"

#include "content/record.hpp"
#include "embed/c/boundary.hpp"

namespace wayside::c_api {

namespace {

Content seal_batch(const StreamBatch& batch) {
  Builder record(answer_store(), "stream.batch");
  record.add("material", *batch.material.seal(answer_store())).value("vertex_alpha", batch.vertex_alpha);
  record.value("texture", batch.texture)
      .value("night_texture", batch.night_texture)
      .value("light_map", batch.light_map);
  add_column(record, "runs", batch.runs,
             [](const StreamRun& run) { return std::array{run.object, run.first, run.count}; });
  add_column(record, "spheres", batch.runs,
             [](const StreamRun& run) { return std::array{run.center.x, run.center.y, run.center.z, run.radius}; });
  return *record.seal();
}

Content seal_mesh(const StreamMesh& mesh) {
  Builder record(answer_store(), "stream.mesh");
  record.value("id", mesh.id).value("failed", mesh.failed).copy("triangles", mesh.triangles);
  record.copy("bounds", std::array{mesh.bounds.min, mesh.bounds.max});
  add_column(record, "positions", mesh.vertices, &StreamVertex::position);
  add_column(record, "normals", mesh.vertices, &StreamVertex::normal);
  add_column(record, "uvs", mesh.vertices, &StreamVertex::uv);
  add_column(record, "light_uvs", mesh.vertices, &StreamVertex::light_uv);
  add_column(record, "colors", mesh.vertices, &StreamVertex::color);
  for (const StreamBatch& batch : mesh.batches) record.add("batch", seal_batch(batch));
  return *record.seal();
}

Content seal_texture(const StreamTexture& texture) {
  Builder record(answer_store(), "stream.texture");
  record.value("id", texture.id).value("failed", texture.failed).value("format", texture.format);
  record.value("coverage", texture.coverage).copy("data", texture.data);
  add_column(record, "levels", texture.levels, [](const TextureLevel& level) {
    return std::array<std::uint64_t, 6>{level.frame, level.level, level.width, level.height, level.offset, level.size};
  });
  return *record.copy("durations", texture.durations).value("plays", texture.plays).seal();
}

Content seal_block(const StreamBlock& block) {
  Builder record(answer_store(), "stream.block");
  record.value("id", block.id).value("terrain", block.terrain);
  record.copy("bounds", std::array{block.bounds.min, block.bounds.max});
  for (const StreamPart& part : block.parts) {
    Builder each(answer_store(), "stream.part");
    each.value("object", part.object).value("transform", part.transform).value("animated", part.rig != nullptr);
    record.add("part", *each.copy("meshes", part.meshes).seal());
  }
  return *record.seal();
}

}  // namespace

Content seal_changes(const StreamChanges& changes, const StreamStatistics& statistics) {
  Builder record(answer_store(), "stream.changes");
  add_column(record, "left", changes.left, &StreamBlock::id);
  record.copy("freed", changes.freed);
  for (const StreamMesh* mesh : changes.meshes) record.add("mesh", seal_mesh(*mesh));
  for (const StreamTexture* texture : changes.textures) record.add("texture", seal_texture(*texture));
  for (const StreamBlock* block : changes.entered) record.add("entered", seal_block(*block));
  for (const Diagnostic& each : changes.diagnostics)
    record.add("diagnostic", host::make_diagnostic(answer_store(), each));
  record.value("bytes", statistics.bytes).value("blocks", statistics.blocks);
  record.value("blocks_left_out", statistics.blocks_left_out).value("pending_meshes", statistics.pending_meshes);
  return *record.value("pending_textures", statistics.pending_textures).seal();
}

}  // namespace wayside::c_api
