// Streaming: the meshes and textures around a camera, made on the host's executor and ready to upload.
// docs/streaming.md explains it.
#pragma once

#include <wayside/host.hpp>
#include <wayside/rig.hpp>
#include <wayside/scene.hpp>
#include <wayside/texture.hpp>

namespace wayside {

namespace streaming {
struct SceneryData;
class Streamer;
}  // namespace streaming

/// Content with its objects loaded, but neither its textures nor the meshes of its large terrains. Immutable, and
/// cheap to copy.
class WAYSIDE_HOST_API Scenery {
 public:
  /// With nothing in it.
  Scenery();
  /// It takes as long as Host::traverse, so call it where the content was loaded and not in a frame.
  static Outcome<Scenery> load(Host& host, const Content& content, const CallOptions& options = {});

  /// An object's id is its index here. A terrain that comes in tiles is one object with no mesh.
  [[nodiscard]] const Instances& instances() const;
  /// The box around an object at rest, in the world.
  [[nodiscard]] Box bounds(ObjectId object) const;
  /// Whether there is nothing to draw.
  [[nodiscard]] bool empty() const;

 private:
  friend class Stream;
  std::shared_ptr<const streaming::SceneryData> data_;
};

/// Names a mesh or a texture of one stream, each time that it comes. Small numbers, fit to index an array with.
using ResourceId = std::uint32_t;
inline constexpr ResourceId no_resource = UINT32_MAX;

/// One vertex of a StreamMesh.
struct StreamVertex {
  Vec3f position{};
  Vec3f normal{};  ///< Of length 1.
  Vec2f uv{};
  Vec2f light_uv{};
  Pixel8 color{};
};

/// The triangles that one object has in a batch, and the sphere around them.
struct StreamRun {
  ObjectId object = 0;  ///< Only in a block's merged mesh.
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  Vec3f center{};
  float radius = 0;
};

/// Triangles whose materials look the same. Its runs follow one another, so one call can draw them all.
struct StreamBatch {
  Material material{};  ///< The first of those materials.
  ResourceId texture = no_resource;
  ResourceId night_texture = no_resource;
  ResourceId light_map = no_resource;
  bool vertex_alpha = false;  ///< Some of its objects' vertex colours are not solid.
  std::vector<StreamRun> runs{};
  detail::Later later{};
};

/// A mesh that is ready to upload.
struct StreamMesh {
  ResourceId id = no_resource;
  std::vector<StreamVertex> vertices{};
  std::vector<Triangle> triangles{};
  std::vector<StreamBatch> batches{};
  Box bounds{};
  bool failed = false;  ///< It could not be made, and is empty.
  detail::Later later{};
};

/// What a texture's alpha holds: only 255, also 0, or anything.
enum class Coverage : std::uint32_t { solid, cut_out, blended };

enum class TextureFormat : std::uint32_t { rgba8, dxt1, dxt3, dxt5 };

/// One size of one frame, in rows from the top.
struct TextureLevel {
  std::uint32_t frame = 0;
  std::uint32_t level = 0;  ///< Each is half the size of the one before, rounded down.
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::uint64_t offset = 0;  ///< With `size`, its bytes in the texture's data.
  std::uint64_t size = 0;
};

/// A texture that is ready to upload, with its mipmaps.
struct StreamTexture {
  ResourceId id = no_resource;
  TextureFormat format = TextureFormat::rgba8;
  Coverage coverage = Coverage::solid;
  std::vector<TextureLevel> levels{};  ///< Frame after frame, each down to 1 x 1. DXT has only those of its file.
  std::vector<std::uint8_t> data{};
  std::vector<float> durations{};  ///< With `plays`, as a Texture's.
  std::uint32_t plays = 0;
  bool failed = false;  ///< It could not be loaded, and is one white texel.
  detail::Later later{};
};

/// One thing to draw: a mesh, or an animated object.
struct StreamPart {
  static constexpr ObjectId merged = UINT32_MAX;

  ObjectId object = merged;              ///< `merged` for small objects that share a mesh, and for a tile of terrain.
  Transform transform{};                 ///< Into the world.
  const Rig* rig = nullptr;              ///< For an animated object.
  std::span<const ResourceId> meshes{};  ///< One, or else one for each of the rig's objects.
  detail::Later later{};
};

/// A block of the scene, or a tile of terrain. It lives as long as its stream.
struct StreamBlock {
  BlockId id = 0;  ///< That of the scene's block. Tiles have the numbers after those.
  Box bounds{};
  bool terrain = false;
  std::vector<StreamPart> parts{};
  detail::Later later{};
};

/// Handle the lists in this order.
struct StreamChanges {
  std::vector<const StreamBlock*> left{};  ///< No longer to be drawn.
  std::vector<ResourceId> freed{};
  std::vector<const StreamMesh*> meshes{};
  std::vector<const StreamTexture*> textures{};
  std::vector<const StreamBlock*> entered{};  ///< All their meshes have come. Their textures may come later.
  std::vector<Diagnostic> diagnostics{};      ///< Each comes once.
  detail::Later later{};
};

/// How much a stream may hold, and in what form it gives textures and terrain.
struct StreamSettings {
  /// For the scenery's objects, and for every mesh and texture from when its work starts until it is freed.
  std::uint64_t budget_bytes = 1ULL << 30U;
  /// One update hands over no more, unless that is a single mesh or texture.
  std::uint64_t bytes_per_update = 1ULL << 23U;
  SceneSettings scene{};
  double margin = 200;                    ///< Metres beyond the viewing distance at which a block is freed.
  double terrain_detail = 0.008;          ///< Radians that a cell may span; twice that if it is seen edge on.
  std::uint32_t largest_texture = 16384;  ///< A texture is halved until neither side has more texels.
  bool pass_dxt = false;                  ///< A DXT file's data comes as it is.
  /// Colours are multiplied by alpha. What an opaque material or a light map names then has another id, and no alpha.
  bool premultiply = false;
  detail::Later later{};
};

/// How much a stream holds, and how much it has still to load.
struct StreamStatistics {
  std::uint64_t bytes = 0;             ///< Of the budget.
  std::uint64_t blocks = 0;            ///< Those whose meshes have come, drawn or not.
  std::uint64_t blocks_left_out = 0;   ///< Within the viewing distance, and beyond the budget.
  std::uint64_t pending_meshes = 0;    ///< With `pending_textures`, what is still to come if the camera stays.
  std::uint64_t pending_textures = 0;  ///< At 0 for both, the picture is complete.
  detail::Later later{};
};

/// Follows one camera. One thread at a time may use it.
class WAYSIDE_HOST_API Stream {
 public:
  /// It indexes the objects, and runs no plugin. The host must outlive it. Settings out of range throw Failure.
  Stream(Host& host, const Scenery& scenery, const StreamSettings& settings = {});
  Stream(Stream&& other) noexcept;
  Stream& operator=(Stream&& other) noexcept;
  /// Cancels its work, and waits for what is running.
  ~Stream();

  /// Call it each frame. It never loads, decodes or waits, and allocates only to start work or to report a problem.
  /// The result, and its meshes and textures, are valid until the next call.
  const StreamChanges& update(Vec3d position) { return update(position, position); }
  /// For a camera that circles `position`: the viewing distance counts from there, and terrain's detail from `eye`.
  const StreamChanges& update(Vec3d position, Vec3d eye);
  /// For a loading screen: returns once `update` has something to hand over, or nothing is under way, or on `cancel`.
  void wait(const std::stop_token& cancel = {});

  /// The blocks to draw: those that have entered and not left. Their tiles cover no ground twice.
  [[nodiscard]] std::span<const StreamBlock* const> blocks() const;
  /// As of the last update.
  [[nodiscard]] const StreamStatistics& statistics() const;
  /// The scenery's objects, for culling them one by one.
  [[nodiscard]] const Scene& scene() const;
  void set_viewing_distance(double metres);

  /// Streams what is no part of the scenery, ahead of all else: a reference to a texture, such as the sky, or the mesh
  /// of an object, such as a train. It stays until it is unpinned as often. An object's id may then be used again.
  ResourceId pin(const Content& content);
  void unpin(ResourceId id);

 private:
  std::unique_ptr<streaming::Streamer> streamer_;
};

}  // namespace wayside
