// Wrappers, chunks and height maps, whole and damaged.
#include <fstream>
#include <sstream>

#include <zlib.h>

#include "fixture.hpp"

namespace wayside::testing {
namespace {

using namespace std::string_literals;
using SageContainer = SageTest;

std::string with_zlib(const std::string& plain, int level = 5) {
  uLongf size = compressBound(plain.size());
  std::string packed(size, '\0');
  compress2(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(plain.data()), plain.size(),
            level);
  return "ZL" + std::to_string(level) + '\0' + little_endian(plain.size()) + packed.substr(0, size);
}

std::string with_refpack(const std::string& plain) {
  std::string size = little_endian(plain.size(), 3);
  std::reverse(size.begin(), size.end());
  std::string packed = "EAR\0"s + little_endian(plain.size()) + "\x10\xFB" + size;
  std::size_t at = 0;
  for (; at + 4 <= plain.size(); at += 4) packed += "\xE0" + plain.substr(at, 4);
  return packed + static_cast<char>(0xFC + plain.size() - at) + plain.substr(at);
}

MapWriter small_map() {
  MapWriter map{.width = 5, .height = 5, .border = 1, .sample = [](auto i, auto j) { return i * j; }};
  return map.road("Lane", {{0, 0, capped}, {20, 0}, {20, 20}}).bridge("Span", {0, 10}, {10, 10});
}

TEST_F(SageContainer, EveryWrapperGivesTheSameWorld) {
  const std::string plain = small_map().bytes();
  const std::string expected = digest(*load_bytes(plain));
  EXPECT_EQ(digest(*load_bytes(with_refpack(plain))), expected);
  for (int level = 1; level <= 9; ++level) EXPECT_EQ(digest(*load_bytes(with_zlib(plain, level))), expected);
}

TEST_F(SageContainer, AZlibMapOfManyMegabytesIsUnpackedWhole) {
  const std::string plain = small_map().bytes();
  const std::string filler = MapWriter::chunk(MapWriter::other_id, 1, std::string(std::size_t{1} << 25U, '\0'));
  const std::string large = std::string(plain).insert(MapWriter::names().size(), filler);
  EXPECT_EQ(digest(*load_bytes(with_zlib(large, 1))), digest(*load_bytes(plain)));
}

TEST_F(SageContainer, AnEmptyFileIsCalledEmpty) { EXPECT_TRUE(holds(messages(load_bytes("")), "the file is empty")); }

TEST_F(SageContainer, OtherCodecsAreRefusedByName) {
  EXPECT_TRUE(holds(messages(load_bytes("NOX\0\x10\0\0\0data"s)), "at byte 0: the map is packed with the codec NOX"));
}

TEST_F(SageContainer, TheProbeLeavesTextGridsAndScriptsAlone) {
  host.write("grid.map", "type octile\nheight 1\nwidth 1\nmap\n.\n");
  host.write("scripts.scb", MapWriter::names());
  host.write("real.MAP", map.bytes());
  for (const char* kind : {"", "world", "heightfield"}) {
    EXPECT_EQ(host.probe({.source = "grid.map", .kind = kind, .plugin = "sage-map"}).status(), Status::declined);
    EXPECT_EQ(host.probe({.source = "real.MAP", .kind = kind}).plugin(), "sage-map");
  }
  EXPECT_EQ(host.probe({.source = "scripts.scb", .plugin = "sage-map"}).status(), Status::declined);
}

TEST_F(SageContainer, EveryHeightMapVersionPutsItsSamplesInPlace) {
  map = {.width = 6, .height = 5, .border = 1, .sample = [](auto i, auto j) { return 10 * j + i; }};
  for (map.version = 2; map.version <= 6; ++map.version) {
    const double step = map.version >= 5 ? 0.0390625 : 0.625;
    const double shift = map.version >= 3 ? 10 : 0;
    EXPECT_EQ(terrain().height_at(40 - shift, -(30 - shift)), 34 * step) << map.version;
    EXPECT_EQ(terrain().position(0, 0), (Vec3d{-shift, 40 * step, -(40 - shift)})) << map.version;
  }
}

TEST_F(SageContainer, VersionOneKeepsEverySecondSample) {
  map = {.version = 1, .width = 6, .height = 5, .sample = [](auto i, auto j) { return 10 * j + i; }};
  EXPECT_EQ(terrain().grid(), (HeightGrid{3, 3, 10, 10, 0, -20}));
  EXPECT_EQ(terrain().height_at(20, -10), 24 * 0.625);
}

TEST_F(SageContainer, CellsAreSplitFromTheirFirstSampleToTheirLastAsInTheGame) {
  map = {.width = 2, .height = 2, .border = 0, .sample = [](auto i, auto j) { return i == j ? 16U : 0U; }};
  EXPECT_EQ(terrain().height_at(5, -5), 10);
}

TEST_F(SageContainer, AMapLoadsAsAHeightfieldWhenAskedTo) {
  const std::string layer = digest(terrain());
  EXPECT_EQ(digest(*host.load<Heightfield>("test.map")), layer);
  EXPECT_EQ(host.load("test.map")->type(), "world");
}

TEST_F(SageContainer, ChunksMayComeInAnyOrderAmongUnknownOnes) {
  map = small_map();
  const std::string unknown = MapWriter::chunk(999, 1, "?") + MapWriter::chunk(MapWriter::other_id, 1, "????");
  const std::string shuffled =
      MapWriter::names() + unknown + MapWriter::chunk(MapWriter::list_id, 3, unknown + map.objects) + map.height_map();
  EXPECT_EQ(digest(*load_bytes(shuffled)), digest(*load_bytes(map.bytes())));
}

TEST_F(SageContainer, AMapCutOffAnywhereFailsWithAnOffset) {
  const std::string plain = small_map().bytes();
  for (const std::string& whole : {plain, with_zlib(plain), with_refpack(plain)}) {
    for (std::size_t size = 0; size < whole.size(); ++size) {
      const auto world = load_bytes(whole.substr(0, size));
      ASSERT_EQ(world.status(), Status::failed) << size << messages(world);
      EXPECT_LE(world.error().location.offset.value_or(SIZE_MAX), size) << messages(world);
    }
  }
}

TEST_F(SageContainer, AMapWithAnyByteDamagedLoadsOrFailsWithAnOffset) {
  const std::string whole = small_map().bytes();
  int failures = 0;
  for (std::size_t at = 4; at < whole.size(); ++at) {
    std::string damaged = whole;
    damaged[at] = static_cast<char>(~damaged[at]);
    const auto world = load_bytes(damaged);
    failures += world ? 0 : 1;
    EXPECT_TRUE(world || world.error().location.offset) << at << messages(world);
  }
  EXPECT_GT(failures, 50);
}

TEST_F(SageContainer, AbsurdSizesFailAtTheirField) {
  const std::string plain = small_map().bytes();
  const auto patched = [&](std::string bytes, std::size_t at, const std::string& field) {
    return messages(load_bytes(bytes.replace(at, field.size(), field)));
  };
  EXPECT_TRUE(
      holds(patched(with_zlib(plain), 4, little_endian(4'000'000'000)), "at byte 4: 4000000000 unpacked bytes"));
  EXPECT_TRUE(holds(patched(with_zlib(plain), 4, little_endian(900'000'000)), "cannot unpack to the 900000000"));
  EXPECT_TRUE(holds(patched(with_zlib(plain), 4, little_endian(plain.size() + 1)), "does not hold its declared"));
  EXPECT_TRUE(holds(patched(with_refpack(plain), 4, little_endian(900'000'000)), "at byte 4: the wrapper claims"));
  EXPECT_TRUE(holds(patched(plain, 4, little_endian(UINT32_MAX)), "at byte 8: the name table needs"));
  const std::size_t width_at = MapWriter::names().size() + 10;
  EXPECT_TRUE(holds(patched(plain, width_at, little_endian(UINT64_MAX, 8)),
                    "at byte " + std::to_string(width_at) + ": 18446744065119617025 heights are over the limit"));
}

TEST_F(SageContainer, AnOffsetInsideAPackedMapSaysSo) {
  EXPECT_TRUE(holds(messages(load_bytes(with_zlib(MapWriter::names() + "cut"))),
                    "at byte 67: in the unpacked map, a chunk's header needs 10 bytes"));
}

// A village in a valley, with every kind of piece and a few mistakes for `wayside check` to find.
MapWriter valley() {
  const auto bump = [](int x, int y, int radius, int top) {
    const int inside = std::max(0, radius * radius - x * x - y * y);
    return static_cast<int>(std::int64_t{top} * inside * inside / radius / radius / radius / radius);
  };
  MapWriter map{.width = 101, .height = 81, .border = 5, .sample = [=](std::uint32_t column, std::uint32_t row) {
                  const int i = static_cast<int>(column);
                  const int j = static_cast<int>(row);
                  return static_cast<std::uint32_t>(30 + bump(i - 12, j - 76, 34, 120) + bump(i - 98, j - 4, 30, 80) +
                                                    bump(i - 52, j - 84, 24, 60) - bump(4 * (i - 75), j - 45, 26, 28));
                }};
  map.road("Street", {{0, 200, capped}, {170, 200}, {400, 200}, {520, 200}, {580, 400}, {630, 400}});
  map.road("Street", {{770, 400}, {860, 400}, {860, 650, capped}});
  map.road("Street", {{170, 20, capped}, {170, 200}, {170, 380}, {400, 380, tight}, {400, 200}});
  map.road("Street", {{520, 200}, {640, 90}, {880, 120, capped}});
  map.road("Dirt", {{290, 392, capped}, {330, 520}, {210, 540}, {120, 640, capped}});
  map.road("Dirt", {{330, 520}, {430, 610}, {540, 600, capped}}).road("Dirt", {{330, 520}, {430, 610}});
  map.road("Sidewalk", {{200, 230}, {370, 230, angled}, {370, 350, angled}, {230, 350}, {200, 320}, {200, 231}});
  map.road("TrainTrack", {{230, -30}, {300, 90}, {480, 100}, {600, -30}});
  return map.bridge("Span", {630, 400}, {770, 400}).object("Dirt", {60, 420, 0x02});
}

TEST_F(SageContainer, TheSampleIsTheMapDescribedHere) {
  const std::string expected = valley().bytes();
  std::ostringstream sample;
  sample << std::ifstream("sdk/samples/sage/valley.map", std::ios::binary).rdbuf();
  if (sample.str() != expected) {
    const std::string fresh = ::testing::TempDir() + "valley.map";
    std::ofstream(fresh, std::ios::binary) << expected;
    FAIL() << "the sample differs from " << fresh;
  }
  map = valley();
  for (const char* piece : {"crossing_t", "crossing_y", "crossing_x", "curve_broad", "curve_tight", "caps", "joins"}) {
    EXPECT_GT(roads().count(piece), 0U) << piece;
  }
}

}  // namespace
}  // namespace wayside::testing
