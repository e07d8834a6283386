// The code of docs/streaming.md.
#include "support/stream_client.hpp"

namespace wayside::testing {
namespace {

struct Graphics {
  std::map<ResourceId, std::size_t> held;
  std::size_t drawn = 0;

  void free(ResourceId id) { held.erase(id); }
  void upload(const StreamMesh& mesh) { held[mesh.id] = mesh.triangles.size(); }
  void upload(const StreamTexture& texture) { held[texture.id] = 0; }
  void draw(ResourceId mesh, const Transform& /*transform*/) { drawn += held.at(mesh); }
};

void draw_frame(Stream& stream, Vec3d camera, Graphics& graphics) {
  const StreamChanges& changes = stream.update(camera);
  for (const ResourceId id : changes.freed) graphics.free(id);
  for (const StreamMesh* mesh : changes.meshes) graphics.upload(*mesh);
  for (const StreamTexture* texture : changes.textures) graphics.upload(*texture);
  for (const StreamBlock* block : stream.blocks()) {
    for (const StreamPart& part : block->parts) {
      if (part.rig == nullptr) graphics.draw(part.meshes[0], part.transform);
    }
  }
}

TEST(StreamManual, ItsLoopDrawsWhatIsInView) {
  TestHost host;
  const World world = *make_world(host, {.placements = {board_at(host, {}), board_at(host, {900, 0, 0})}});

  const Scenery scenery = *Scenery::load(host, world);
  Stream stream(host, scenery, {.budget_bytes = 512 << 20, .scene = {.viewing_distance = 600}});

  Graphics graphics;
  do {
    stream.wait();
    draw_frame(stream, {}, graphics);
  } while (stream.statistics().pending_meshes > 0);
  EXPECT_EQ(graphics.drawn, 2U);
}

}  // namespace
}  // namespace wayside::testing
