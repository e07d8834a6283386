#include <fstream>

#include <zlib.h>

#include <wayside/animator.hpp>
#include <wayside/texture.hpp>

#include "support/binary.hpp"
#include "support/bve_objects.hpp"

namespace wayside::testing {
namespace {

using namespace std::string_literals;

/// One pixel that is red for 0.1 s, green for 0.2 s and blue for 0.3 s.
std::string three_frames(bool loops) {
  std::string gif = "GIF89a\1\0\1\0\x81\0\0\xFF\0\0\0\xFF\0\0\0\xFF\0\0\0"s;
  if (loops) gif += "\x21\xFF\x0BNETSCAPE2.0\3\1\0\0\0"s;
  for (int frame = 0; frame < 3; ++frame) {
    gif += "\x21\xF9\4\0"s + static_cast<char>(10 * (frame + 1)) + "\0\0\0"s;
    // Three codes of three bits: clear, the colour, and the end.
    gif += "\x2C\0\0\0\0\1\0\1\0\0\2\2"s + static_cast<char>(0x44 | frame << 3) + "\1\0"s;
  }
  return gif + ";";
}

std::string png_chunk(const std::string& name, const std::string& data) {
  const std::string body = name + data;
  const uLong checksum = crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size());
  return big(4, {std::ssize(data)}) + body + big(4, {static_cast<std::int64_t>(checksum)});
}

/// The same pixel as an APNG. `plays` is 0 for an endless loop.
std::string three_png_frames(int plays) {
  std::string png = "\x89PNG\r\n\x1A\n" + png_chunk("IHDR", big(4, {1, 1}) + bytes({8, 2, 0, 0, 0})) +
                    png_chunk("acTL", big(4, {3, plays}));
  int sequence = 0;
  for (int frame = 0; frame < 3; ++frame) {
    png += png_chunk("fcTL", big(4, {sequence++, 1, 1, 0, 0}) + big(2, {frame + 1, 10, 0}));
    const std::string row = big(4, {0xFF0000 >> (8 * frame)});
    std::string packed(64, '\0');
    uLongf size = packed.size();
    compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(row.data()), row.size());
    packed.resize(size);
    png += frame == 0 ? png_chunk("IDAT", packed) : png_chunk("fdAT", big(4, {sequence++}) + packed);
  }
  return png + png_chunk("IEND", "");
}

class AnimatedTextures : public ::testing::Test {
 protected:
  AnimatedTextures() {
    host.write("/lamp.gif", three_frames(true));
    host.write("/lamp.csv", "CreateMeshBuilder\nCylinder,3,1,1\nCreateMeshBuilder\nCube,1\nLoadTexture,lamp.gif");
  }

  /// The first letter of the colour that shows at each time, or '.' where it is clear.
  std::string colors(const Object& object, std::initializer_list<double> times,
                     Reference Material::* slot = &Material::texture) {
    Animator animator(*make_rig(host, object));
    std::string seen;
    double last = 0;
    for (const double time : times) {
      animator.update(time - std::exchange(last, time), [&](const Variable&) { return time; });
      for (const Pose& pose : animator.poses()) {
        const Reference texture = animator.rig().objects()[pose.object].material(0).*slot;
        if (!texture) continue;
        const Pixel8 pixel = host.resolve<Texture>(texture)->to_pixels8()[0];
        seen += pixel[3] == 0 ? '.' : pixel[0] != 0 ? 'r' : pixel[1] != 0 ? 'g' : 'b';
      }
    }
    return seen;
  }

  TestHost host;
};

TEST_F(AnimatedTextures, FramesKeepTheirOwnTimingAndLoop) {
  const auto lamp = host.load<Object>("/lamp.csv");
  EXPECT_EQ(messages(lamp), "");
  EXPECT_EQ(lamp.plugin(), "animated-textures");
  EXPECT_EQ(colors(*lamp, {0, 0.09, 0.11, 0.29, 0.31, 0.59, 0.61, 60.2}), "rrggbbrg");
}

TEST_F(AnimatedTextures, AnImageThatPlaysOnceStaysOnItsLastFrame) {
  host.write("/lamp.gif", three_frames(false));
  EXPECT_EQ(colors(*host.load<Object>("/lamp.csv"), {0, 0.2, 0.4, 0.65, 100}), "rgbbb");
}

TEST_F(AnimatedTextures, AnAnimatedPngPlaysAsOftenAsItSays) {
  for (const std::string name : {"lamp.png", "lamp.APNG"}) {
    host.write("/lamp.csv", "CreateMeshBuilder\nCube,1\nSetDecalTransparentColor,0,255,0\nLoadTexture," + name);
    host.write("/" + name, three_png_frames(0));
    EXPECT_EQ(colors(*host.load<Object>("/lamp.csv"), {0, 0.2, 0.4, 0.65, 1.25}), "r.brr") << name;
    host.write("/" + name, three_png_frames(2));
    EXPECT_EQ(colors(*host.load<Object>("/lamp.csv"), {0, 0.2, 0.4, 0.65, 1.25}), "r.brb") << name;
  }
}

TEST_F(AnimatedTextures, FramesThatMultiplyFailBeforeAnyIsMade) {
  const std::string three = three_frames(false);
  const std::size_t start = three.find("\x21\xF9");
  std::string gif = three.substr(0, start);
  for (int i = 0; i < 400; ++i) gif += three.substr(start, three.size() - start - 1);
  host.write("/lamp.gif", gif + ";");
  std::string text;
  for (int i = 0; i < 100; ++i)
    text += "CreateMeshBuilder\nCube,1\nLoadTexture,lamp.gif\nSetColor," + std::to_string(i) + "\n";
  host.write("/lamp.csv", text);
  EXPECT_TRUE(mentions(messages(host.load<Object>("/lamp.csv")), "120000 frames in all"));
}

TEST_F(AnimatedTextures, EveryFrameIsKeyed) {
  host.write("/lamp.csv", host.read("/lamp.csv") + "\nSetDecalTransparentColor,0,255,0");
  EXPECT_EQ(colors(*host.load<Object>("/lamp.csv"), {0, 0.2, 0.4}), "r.b");
}

TEST_F(AnimatedTextures, ANightTextureIsAnimatedToo) {
  host.write("/night.csv", "CreateMeshBuilder\nCube,1\nLoadTexture,,lamp.gif");
  EXPECT_EQ(colors(*host.load<Object>("/night.csv"), {0, 0.2}, &Material::night_texture), "rg");
}

TEST_F(AnimatedTextures, EachFaceShowsOnceAndNoVertexIsCopied) {
  const Object plain = *host.load<Object>({.source = "/lamp.csv", .plugin = "bve-object"});
  const Object lamp = *host.load<Object>("/lamp.csv");
  EXPECT_EQ(lamp.mesh(), plain.mesh());
  Animator animator(*make_rig(host, lamp));
  animator.update(0, [](const Variable&) { return 0.0; });
  std::size_t triangles = 0;
  for (const Pose& pose : animator.poses()) {
    const Mesh mesh = animator.rig().objects()[pose.object].mesh();
    triangles += mesh.triangles().size();
    EXPECT_EQ(mesh.positions().data(), plain.mesh().positions().data());
  }
  EXPECT_EQ(triangles, 8U + 12U);
}

TEST_F(AnimatedTextures, OtherObjectsPassThroughAsTheSameRecordWithoutTheirBitmapsBeingOpened) {
  host.write("/wall.bmp", three_frames(true));  // It would be animated if anyone looked inside.
  host.write("/broken.png", "no picture");
  host.write("/wall.csv", "CreateMeshBuilder\nCube,1\nLoadTexture,wall.bmp,broken.png");
  const auto wall = host.load<Object>("/wall.csv");
  EXPECT_EQ(wall.plugin(), "animated-textures");
  EXPECT_EQ(*wall, *host.load<Object>({.source = "/wall.csv", .plugin = "bve-object"}));
}

TEST_F(AnimatedTextures, ARouteIsNotTakenForAnObject) {
  host.write("/line.csv", "With Track\n0, .Curve 0");
  EXPECT_NE(host.probe({.source = "/line.csv"}).plugin(), "animated-textures");
}

TEST_F(AnimatedTextures, ItWorksInsideAnAnimatedObjectInsideATrain) {
  host.write("/group.animated", "[Include]\nlamp.csv");
  host.write("/t/train.dat", "OPENBVE\n#CAR\n1\n1");
  host.write("/t/extensions.cfg", "[Exterior]\n0 = ../group.animated");
  const Placements shown = host.traverse(*host.load("/t"))->placements();
  ASSERT_EQ(shown.size(), 1U);
  EXPECT_EQ(colors(Object(shown[0].reference.wrapped()), {0, 0.2, 0.4}), "rgb");
}

TEST(AnimatedTexturesSample, TheCrossingsLampsFlashWhileItsBoomRises) {
  Host host({.user_plugins = false, .configuration = Configuration()});
  const auto crossing = host.load<Object>("sdk/samples/crossing/crossing.animated");
  ASSERT_EQ(messages(crossing), "");
  Animator animator(*make_rig(host, *crossing));
  animator.update(0, [](const Variable&) { return 0.0; });
  ASSERT_EQ(animator.poses().size(), 3U);
  const std::uint32_t first_lamp = animator.poses()[1].object;
  animator.update(19.75, [](const Variable&) { return 19.75; });
  EXPECT_NE(animator.poses()[1].object, first_lamp);
  EXPECT_TRUE(is_near(animator.poses()[2].transform.x, {std::cos(1.4), std::sin(1.4), 0}));
}

TEST(AnimatedTexturesManual, TheWorkedExampleIsTheRealCode) {
  const auto text_of = [](const char* path) {
    std::string text;
    std::getline(std::ifstream(path), text, '\0');
    return text;
  };
  for (const char* path : {"plugins/animated-textures/plugin.cpp", "plugins/animated-textures/plugin.toml"}) {
    EXPECT_TRUE(mentions(text_of("docs/overriding.md"), "\n" + text_of(path) + "```"));
  }
}

}  // namespace
}  // namespace wayside::testing
