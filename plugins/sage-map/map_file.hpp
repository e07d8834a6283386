// A map file as it is stored: its wrapper, its height map and its objects.
#pragma once

#include <wayside/heightfield.hpp>
#include <wayside/ihost.hpp>

namespace wayside::sage {

/// The side of a terrain cell. The map's unit of length is taken as a metre.
constexpr double cell_size = 10;

/// The chunk stream, out of its wrapper.
struct Stream {
  std::string compression;  ///< "none", "EAR", or "ZL1" to "ZL9".
  Bytes bytes;
};

/// Whether a file that starts with `head`, up to four bytes, is a map or the start of one.
bool has_map_signature(std::string_view head);
Stream unwrap(v1::IHost& host, const Bytes& file);
std::uint32_t checksum(const Stream& stream);

struct HeightMap {
  std::uint32_t version = 0;
  std::uint32_t width = 0;  ///< In stored samples, border included.
  std::uint32_t height = 0;
  std::uint32_t border = 0;
  std::span<const std::uint8_t> samples;  ///< From the south. One byte each, or two from version 5.
};

namespace flag {
constexpr std::uint32_t road_start = 0x02;
constexpr std::uint32_t road_end = 0x04;
constexpr std::uint32_t angled = 0x08;
constexpr std::uint32_t bridge_start = 0x10;
constexpr std::uint32_t bridge_end = 0x20;
constexpr std::uint32_t tight = 0x40;
constexpr std::uint32_t cap = 0x80;
}  // namespace flag

struct MapObject {
  Vec2f at;  ///< x runs east and y north.
  std::uint32_t flags = 0;
  std::string_view name;  ///< In no particular encoding.
};

/// It borrows from the Stream.
struct MapFile {
  HeightMap heights;
  std::vector<MapObject> objects;  ///< In file order, without those that the game discards.
  std::size_t stored_objects = 0;
};

MapFile read_chunks(v1::IHost& host, const Stream& stream);
HeightGrid grid_of(const HeightMap& map);
Heightfield make_terrain(Store& store, const HeightMap& map);

}  // namespace wayside::sage
