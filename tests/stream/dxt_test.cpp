#include "support/stream_client.hpp"

namespace wayside::testing {
namespace {

using ::testing::ElementsAre;

class StreamedDxt : public ::testing::Test {
 protected:
  /// Writes a DXT1 file of 8 x 8 texels that is blue at its largest size, and red at each smaller one.
  void write(std::uint8_t levels) {
    std::string file(128, '\0');
    file.replace(0, 5, "DDS |").replace(84, 4, "DXT1");
    file[10] = 2;  // It has a count of mipmaps.
    file[12] = file[16] = 8;
    file[28] = static_cast<char>(levels);
    file[80] = 4;
    for (int block = 0; block < 3 + levels; ++block) {
      file += block < 4 ? std::string("\x1F\0\0\0\0\0\0\0", 8) : std::string("\0\xF8\0\0\0\0\0\0", 8);
    }
    blocks.assign(file.begin() + 128, file.end());
    host.write("/a.dds", file);
  }
  StreamTexture streamed(const StreamSettings& settings, const Parameters& parameters = {}) {
    StreamClient client(host, *make_world(host), settings);
    const ResourceId id =
        client.stream.pin(*host.register_content({.source = "/a.dds", .kind = "texture", .parameters = parameters}));
    client.settle({});
    EXPECT_THAT(client.problems, ElementsAre());
    return client.textures.at(id);
  }

  TestHost host;
  std::vector<std::uint8_t> blocks;
};

TEST_F(StreamedDxt, TheFilesBlocksComeOnlyToThoseWhoAsk) {
  write(4);
  const StreamTexture passed = streamed({.pass_dxt = true});
  EXPECT_EQ(passed.format, TextureFormat::dxt1);
  EXPECT_EQ(passed.data, blocks);
  ASSERT_EQ(passed.levels.size(), 4U);
  EXPECT_EQ(passed.levels[3].offset, 48U);
  EXPECT_EQ(streamed({}).format, TextureFormat::rgba8);
}

TEST_F(StreamedDxt, ACapSkipsTheLargerSizesOrElseTheTextureIsDecoded) {
  write(2);
  const StreamTexture smaller = streamed({.largest_texture = 4, .pass_dxt = true});
  EXPECT_THAT(smaller.data, ElementsAre(0, 0xF8, 0, 0, 0, 0, 0, 0));
  EXPECT_EQ(smaller.levels.at(0).level, 0U);
  EXPECT_THAT(streamed({.largest_texture = 1, .pass_dxt = true}).data, ElementsAre(0, 0, 255, 255));
}

TEST_F(StreamedDxt, BlocksThatAColourKeyHasOutdatedAreNotPassed) {
  write(4);
  const StreamTexture keyed = streamed({.pass_dxt = true}, {{"color_key", "#0000ff"}});
  EXPECT_EQ(keyed.format, TextureFormat::rgba8);
  EXPECT_EQ(keyed.data.at(3), 0);
}

TEST_F(StreamedDxt, NorAreThoseThatAnOverrideKeptBesideItsOwnPixels) {
  write(1);
  const Texture loaded = *host.load<Texture>({.source = "/a.dds", .parameters = {{"keep_dxt", true}}});
  const Content changed = *Builder(host, loaded).copy("pixels", std::vector<Pixel8>(64, {1, 2, 3, 255})).seal();
  StreamClient client(host, *make_world(host), {.pass_dxt = true});
  const ResourceId same = client.stream.pin(*make_reference(host, loaded));
  const ResourceId other = client.stream.pin(*make_reference(host, changed));
  client.settle({});
  EXPECT_EQ(client.textures.at(same).format, TextureFormat::dxt1);
  EXPECT_EQ(client.textures.at(other).format, TextureFormat::rgba8);
}

}  // namespace
}  // namespace wayside::testing
