// Streaming objects and their textures.
#include <future>
#include <random>
#include <thread>

#include <wayside/animator.hpp>
#include <wayside/plugin.hpp>

#include "support/stream_client.hpp"

namespace wayside::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// Loads a file that holds a number as a grey texture of that side, and keeps a record of its calls.
class GreyLoader final : public v1::IPlugin {
 public:
  struct Calls {
    std::mutex mutex;
    std::vector<std::string> sources;
    std::set<std::thread::id> threads;
    std::atomic<int> listings;
  };
  static Calls& calls() {
    static Calls all;
    return all;
  }

  /// As an archive, it holds two such files.
  Result<Listing> list_archive(v1::IHost& host, const Request& /*request*/) override {
    ++calls().listings;
    return listing_builder(host, Texts{"a.grey", "b.grey"}).seal<Listing>();
  }
  Result<Bytes> read_archive(v1::IHost& host, const Request& /*request*/, const Listing& /*listing*/,
                             std::size_t /*index*/) override {
    return make_bytes(host, "1");
  }

  Result<Content> load(v1::IHost& host, const Request& request) override {
    {
      const std::scoped_lock lock(calls().mutex);
      calls().sources.push_back(request.source);
      calls().threads.insert(std::this_thread::get_id());
    }
    const std::string text(host.read(request.source)->chars());
    if (text == "broken") return failed("it is no picture");
    const auto side = static_cast<std::uint32_t>(std::stoul(text));
    const auto shade = static_cast<std::uint8_t>(request.parameters.integer("shade"));
    TextureBuilder<> texture(host, side, side);
    std::fill(texture.pixels().begin(), texture.pixels().end(), Pixel8{shade, shade, shade, 255});
    return texture.seal();
  }
};

class Streaming : public ::testing::Test {
 protected:
  static HostOptions options() {
    constexpr const char* manifest =
        "format = 1\nid = 'grey'\nversion = '1'\n[[loader]]\nkind = 'texture'\nextensions = ['grey']\n"
        "[[archive]]\nextensions = ['greys']\n[parameters.shade]\ntype = 'integer'\ndefault = 9\ninherit = true";
    GreyLoader::calls().sources.clear();
    GreyLoader::calls().threads.clear();
    return {.linked_plugins = {{manifest, plugin_entry<GreyLoader>}},
            .bundled_plugins = false,
            .configuration = Configuration(),
            .count_content = true};
  }
  static std::vector<std::string> loaded() {
    const std::scoped_lock lock(GreyLoader::calls().mutex);
    return GreyLoader::calls().sources;
  }

  Reference file(const std::string& name, const std::string& text) {
    host.write(name, text);
    return *host.register_content({.source = name, .kind = "texture"});
  }
  Reference texels(std::uint32_t width, const std::vector<Pixel8>& pixels) {
    TextureBuilder<> texture(host, width, static_cast<std::uint32_t>(pixels.size() / width));
    std::copy(pixels.begin(), pixels.end(), texture.pixels().begin());
    return *make_reference(host, *texture.seal());
  }
  /// A board each 100 m along X. That of number n is block n, and has the texture /n.grey.
  Content line(int boards, int side) {
    WorldData world;
    for (int i = 0; i < boards; ++i) {
      const Reference texture = file("/" + std::to_string(i) + ".grey", std::to_string(side));
      world.placements.push_back(board_at(host, {100.0 * i, 0, 0}, {.texture = texture}));
    }
    return *make_world(host, world);
  }
  StreamTexture streamed(const Reference& texture, const StreamSettings& settings = {}) {
    StreamClient client(host, *make_world(host), settings);
    const ResourceId id = client.stream.pin(texture);
    client.settle({});
    return client.textures.at(id);
  }
  /// Leaves the executor one thread, and holds that up until the promise is kept.
  std::promise<void> hold_executor() {
    host.configure({.limits = {.threads = 1}});
    std::promise<void> release;
    host.executor().submit([held = release.get_future().share()] { held.wait(); }, 100, {});
    return release;
  }

  TestHost host{options()};
};

TEST_F(Streaming, ARideWithJumpsAndReversalsEndsWithTheBlocksInViewAndRunsNoPluginOnItsThread) {
  StreamClient client(host, line(100, 8));
  std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed): the same ride each time.
  double x = 50;
  double step = 100;
  for (int leg = 0; leg < 20; ++leg) {
    for (int frame = 0; frame < 30; ++frame) {
      if (random() % 8 == 0) step = -step;
      x = random() % 12 == 0 ? 50 + 100.0 * static_cast<double>(random() % 100) : x + step;
      client.frame({x, 0, 0});
      if (random() % 3 == 0) client.stream.wait();
    }
    client.settle({x, 0, 0});
    std::set<BlockId> in_view;
    std::size_t in_margin = 0;
    for (BlockId i = 0; i < 100; ++i) {
      if (std::abs(100.0 * i - x) <= 600) in_view.insert(i);
      in_margin += std::abs(100.0 * i - x) <= 800 ? 1U : 0U;
    }
    ASSERT_EQ(client.blocks, in_view) << leg;
    ASSERT_LE(client.meshes.size(), in_margin);
    ASSERT_EQ(client.textures.size(), client.meshes.size());
    for (const auto& [id, mesh] : client.meshes) ASSERT_TRUE(client.textures.contains(mesh.batches.at(0).texture));
  }
  const std::scoped_lock lock(GreyLoader::calls().mutex);
  EXPECT_FALSE(GreyLoader::calls().threads.empty());
  EXPECT_FALSE(GreyLoader::calls().threads.contains(std::this_thread::get_id()));
}

TEST_F(Streaming, NoFrameWaitsTheNearestComesFirstAndWhatWasLeftNeverLoads) {
  StreamClient client(host, line(60, 1), {.scene = {.viewing_distance = 250}});
  std::promise<void> release = hold_executor();
  client.frame({0, 0, 0});
  client.frame({4020, 0, 0});
  EXPECT_TRUE(client.blocks.empty());
  EXPECT_EQ(client.stream.statistics().pending_textures, 5U);
  release.set_value();
  client.settle({4020, 0, 0});
  EXPECT_THAT(loaded(), ElementsAre("/40.grey", "/41.grey", "/39.grey", "/42.grey", "/38.grey"));
}

TEST_F(Streaming, AStreamThatEndsStartsNoMoreWork) {
  const Content world = line(5, 1);
  std::promise<void> release = hold_executor();
  StreamClient(host, world).frame({});
  const auto drained = std::make_shared<std::promise<void>>();
  const std::future<void> done = drained->get_future();
  host.executor().submit([drained] { drained->set_value(); }, -1e9, {});
  release.set_value();
  done.wait();
  EXPECT_THAT(loaded(), ElementsAre());
}

TEST_F(Streaming, TheBudgetKeepsTheNearestBlocksAndTheHostKeepsNoTexture) {
  // A texture is 87,380 bytes with its mipmaps, so three fit beside the objects and four do not.
  constexpr std::uint64_t budget = 340'000;
  const Content world = line(20, 128);
  const std::uint64_t records = host.live_content();
  {
    StreamClient client(host, world, {.budget_bytes = budget});
    for (const BlockId nearest : {3U, 15U, 4U}) {
      const Vec3d camera{100.0 * nearest + 10, 0, 0};
      do {
        client.stream.wait();
        client.frame(camera);
        ASSERT_LE(client.bytes(), client.stream.statistics().bytes);
        ASSERT_LE(client.stream.statistics().bytes, budget);
      } while (!client.complete());
      EXPECT_THAT(client.blocks, ElementsAre(nearest - 1, nearest, nearest + 1));
      EXPECT_GT(client.stream.statistics().blocks_left_out, 0U);
    }
  }
  // What the stream let go of is freed on the executor.
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (host.live_content() > records && std::chrono::steady_clock::now() < deadline) std::this_thread::yield();
  EXPECT_EQ(host.live_content(), records);
}

TEST_F(Streaming, AnUpdateHandsOverNoMoreThanItsShare) {
  Stream stream(host, *Scenery::load(host, line(6, 128)), {.bytes_per_update = 100'000});
  std::size_t textures = 0;
  while (textures < 6) {
    stream.wait();
    const std::size_t more = stream.update({}).textures.size();
    ASSERT_LE(more, 1U);
    textures += more;
  }
}

TEST_F(Streaming, ReferencesToOneTextureShareAnIdAndTheirObjectsABatch) {
  WorldData world;
  for (const double x : {0.0, 10.0, 300.0}) {
    world.placements.push_back(board_at(host, {x, 0, 0}, {.texture = file("/a.grey", "2")}));
  }
  StreamClient client(host, *make_world(host, world));
  client.settle({});
  EXPECT_THAT(loaded(), ElementsAre("/a.grey"));
  ASSERT_EQ(client.textures.size(), 1U);
  const ResourceId id = client.textures.begin()->first;
  const StreamMesh& first = client.meshes.begin()->second;
  ASSERT_EQ(first.batches.size(), 1U);
  EXPECT_EQ(first.batches[0].texture, id);
  EXPECT_EQ(first.batches[0].runs.size(), 2U);

  client.settle({5000, 0, 0});
  EXPECT_TRUE(client.textures.empty());
  client.settle({});
  EXPECT_TRUE(client.textures.contains(id));
}

TEST_F(Streaming, AnArchiveIsNotListedAgainForEachTexture) {
  host.write("/pack.greys", "x");
  GreyLoader::calls().listings = 0;
  for (const char* name : {"/pack.greys/a.grey", "/pack.greys/b.grey"}) {
    EXPECT_FALSE(streamed(*host.register_content({.source = name, .kind = "texture"})).failed);
  }
  EXPECT_EQ(GreyLoader::calls().listings, 1);
}

TEST_F(Streaming, ATextureIsLoadedWithWhatItsReferenceInherited) {
  const Reference plain = file("/a.grey", "1");
  const Reference stamped =
      *Builder(host, plain).set("inherited", *Parameters{{"shade", 200}}.seal(host)).seal<Reference>();
  StreamClient client(host, *make_world(host));
  const ResourceId dark = client.stream.pin(plain);
  const ResourceId light = client.stream.pin(stamped);
  client.settle({});
  EXPECT_THAT(client.textures.at(dark).data, ElementsAre(9, 9, 9, 255));
  EXPECT_THAT(client.textures.at(light).data, ElementsAre(200, 200, 200, 255));
}

TEST_F(Streaming, ATextureThatFailsIsReportedOnceAndComesAsWhite) {
  StreamClient client(host,
                      *make_world(host, {.placements = {board_at(host, {}, {.texture = file("/b.grey", "broken")})}}));
  for (const double x : {0.0, 5000.0, 0.0}) client.settle({x, 0, 0});
  EXPECT_THAT(client.problems, ElementsAre(HasSubstr("/b.grey: error: it is no picture")));
  ASSERT_EQ(client.textures.size(), 1U);
  EXPECT_TRUE(client.textures.begin()->second.failed);
  EXPECT_THAT(client.textures.begin()->second.data, ElementsAre(255, 255, 255, 255));
}

TEST_F(Streaming, MipmapsTakeNoColourFromClearTexels) {
  const Reference keyed = texels(2, {{200, 0, 0, 255}, {0, 0, 255, 0}});
  const StreamTexture straight = streamed(keyed);
  EXPECT_EQ(straight.coverage, Coverage::cut_out);
  EXPECT_THAT(straight.data, ElementsAre(200, 0, 0, 255, 0, 0, 255, 0, 200, 0, 0, 128));
  EXPECT_THAT(streamed(keyed, {.premultiply = true}).data, ElementsAre(200, 0, 0, 255, 0, 0, 0, 0, 100, 0, 0, 128));
  EXPECT_EQ(streamed(texels(1, {{1, 2, 3, 254}})).coverage, Coverage::blended);
  const StreamTexture odd = streamed(texels(3, {{30, 0, 0, 255}, {60, 0, 0, 255}, {210, 0, 0, 255}}));
  EXPECT_EQ(odd.coverage, Coverage::solid);
  EXPECT_EQ(odd.data.at(odd.levels.at(1).offset), 100);
}

TEST_F(Streaming, ALargeTextureIsHalvedDownToTheCap) {
  std::vector<std::uint32_t> widths;
  for (const TextureLevel& level : streamed(file("/a.grey", "100"), {.largest_texture = 32}).levels) {
    widths.push_back(level.width);
  }
  EXPECT_THAT(widths, ElementsAre(25, 12, 6, 3, 1));
}

TEST_F(Streaming, AMeshWithoutNormalsGetsThoseOfItsFacesAlsoWhenMirrored) {
  MeshData corner = board_mesh();
  corner.positions.push_back({1, -1, -2});
  corner.triangles.push_back({1, 4, 2});
  const Reference object = *make_reference(host, *make_object(host, corner));
  StreamClient client(host, *make_world(host, {.placements = {{object, {.x = {-1, 0, 0}}}}}));
  client.settle({});
  const StreamMesh& mesh = client.meshes.begin()->second;
  EXPECT_EQ(mesh.vertices.size(), 7U);
  const std::array<Vec3f, 3> normals{{{0, 0, 1}, {0, 0, 1}, {-1, 0, 0}}};
  for (std::size_t i = 0; i < normals.size(); ++i) {
    const auto at = [&](std::size_t k) { return mesh.vertices.at(mesh.triangles.at(i)[k]); };
    EXPECT_EQ(unit(cross(at(1).position - at(0).position, at(2).position - at(0).position)), normals[i]);
    for (std::size_t k = 0; k < 3; ++k) EXPECT_EQ(at(k).normal, normals[i]);
  }
}

TEST_F(Streaming, CopiesOfAnAnimatedObjectShareTheMeshesOfItsStates) {
  AnimationBuilder program;
  const wayside::Part lamp{.states = {board_at(host, {}, {.color = {1, 0, 0}}).reference,
                                      board_at(host, {}, {.color = {0, 1, 0}}).reference},
                           .state_function = program.variable("section").end_function()};
  const Reference signal = *make_reference(
      host, *make_animated_object(host, *make_object(host, MeshData()), *program.seal(host), std::array{lamp}));
  StreamClient client(host, *make_world(host, {.placements = {{signal}, {signal, Transform::translation({5, 0, 0})}}}));
  client.settle({});
  EXPECT_EQ(client.meshes.size(), 2U);
  const StreamPart& part = client.stream.blocks()[0]->parts.at(1);
  EXPECT_EQ(part.transform.origin.x, 5);
  Animator animator(*part.rig);
  animator.update(0, [](const auto& /*variable*/) { return 1.0; });
  EXPECT_EQ(client.meshes.at(part.meshes[animator.poses()[0].object]).batches.at(0).material.color, (Color{0, 1, 0}));
}

TEST_F(Streaming, APinnedObjectStaysWhereverTheCameraIsUntilItIsUnpinned) {
  StreamClient client(host, *make_world(host));
  const Content train = board_at(host, {}, {.texture = file("/a.grey", "1")}).reference.wrapped();
  const ResourceId id = client.stream.pin(train);
  EXPECT_EQ(client.stream.pin(train), id);
  client.stream.unpin(id);
  client.settle({1e6, 0, 0});
  EXPECT_TRUE(client.textures.contains(client.meshes.at(id).batches.at(0).texture));
  client.stream.unpin(id);
  client.frame({1e6, 0, 0});
  EXPECT_EQ(client.bytes(), 0U);
  EXPECT_THROW(client.stream.unpin(id), Failure);
  EXPECT_THROW(client.stream.pin(*make_world(host)), Failure);
}

TEST_F(Streaming, SettingsOutOfRangeAreRefusedAndACameraThatIsNowhereSeesNothing) {
  EXPECT_THROW(Stream(host, {}, {.margin = -1}), Failure);
  EXPECT_THROW(Stream(host, {}, {.terrain_detail = 0}), Failure);
  EXPECT_THROW(Stream(host, {}, {.largest_texture = 0}), Failure);
  StreamClient client(host, line(3, 1));
  client.settle({});
  client.settle({std::nan(""), 0, 0});
  EXPECT_EQ(client.bytes(), 0U);
}

}  // namespace
}  // namespace wayside::testing
