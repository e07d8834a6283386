// Writing SAGE maps for tests.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace wayside::testing {

constexpr std::uint32_t angled = 0x08;
constexpr std::uint32_t tight = 0x40;
constexpr std::uint32_t capped = 0x80;

inline std::string little_endian(std::uint64_t value, std::size_t size = 4) {
  std::string bytes;
  for (std::size_t i = 0; i < size; ++i) bytes += static_cast<char>(value >> (8 * i));
  return bytes;
}

struct RoadPoint {
  float x = 0, y = 0;
  std::uint32_t flags = 0;
};

struct MapWriter {
  static constexpr std::uint32_t height_map_id = 7, list_id = 3, object_id = 12, other_id = 5;

  std::uint32_t version = 4;
  std::uint32_t width = 65;
  std::uint32_t height = 65;
  std::uint32_t border = 2;
  /// The stored value of sample (i, j), where j counts from the south.
  std::function<std::uint32_t(std::uint32_t, std::uint32_t)> sample = [](auto, auto) { return 16U; };
  std::string objects;

  static std::string chunk(std::uint32_t id, std::uint32_t chunk_version, const std::string& payload) {
    return little_endian(id) + little_endian(chunk_version, 2) + little_endian(payload.size()) + payload;
  }

  MapWriter& object(const std::string& name, RoadPoint at, float z = 0) {
    std::string payload;
    for (const float value : {at.x, at.y, z, 0.0F}) payload += little_endian(std::bit_cast<std::uint32_t>(value));
    payload += little_endian(at.flags) + little_endian(name.size(), 2) + name + little_endian(0, 2);
    objects += chunk(object_id, 3, payload);
    return *this;
  }
  /// A segment from each point to the next.
  MapWriter& road(const std::string& name, const std::vector<RoadPoint>& points) {
    for (std::size_t i = 1; i < points.size(); ++i) {
      object(name, {points[i - 1].x, points[i - 1].y, points[i - 1].flags | 0x02U});
      object(name, {points[i].x, points[i].y, points[i].flags | 0x04U});
    }
    return *this;
  }
  /// A segment of `size` out from `hub` at each of the angles, which are in degrees.
  MapWriter& star(const std::string& name, RoadPoint hub, const std::vector<float>& angles, float size = 150) {
    for (const float angle : angles) {
      const float radians = angle * 0.017453292F;
      road(name, {hub, {hub.x + size * std::cos(radians), hub.y + size * std::sin(radians)}});
    }
    return *this;
  }
  MapWriter& bridge(const std::string& name, RoadPoint from, RoadPoint to) {
    return object(name, {from.x, from.y, 0x10}).object(name, {to.x, to.y, 0x20});
  }

  [[nodiscard]] static std::string names() {
    std::string table = "CkMp" + little_endian(4);
    for (const auto& [name, id] : {std::pair<std::string, std::uint32_t>{"HeightMapData", height_map_id},
                                   {"ObjectsList", list_id},
                                   {"Object", object_id},
                                   {"WorldInfo", other_id}}) {
      table += little_endian(name.size(), 1) + name + little_endian(id);
    }
    return table;
  }
  [[nodiscard]] std::string height_map() const {
    std::string payload = little_endian(width) + little_endian(height);
    if (version >= 3) payload += little_endian(border);
    if (version >= 4) {
      payload += little_endian(1) + std::string(version >= 6 ? 8 : 0, '\0');
      payload += little_endian(width - 2 * border) + little_endian(height - 2 * border);
    }
    payload += little_endian(std::uint64_t{width} * height);
    for (std::uint32_t j = 0; j < height; ++j) {
      for (std::uint32_t i = 0; i < width; ++i) payload += little_endian(sample(i, j), version >= 5 ? 2 : 1);
    }
    return chunk(height_map_id, version, payload);
  }
  [[nodiscard]] std::string bytes() const { return names() + height_map() + chunk(list_id, 3, objects); }
};

}  // namespace wayside::testing
