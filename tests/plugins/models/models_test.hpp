// What the tests of every model format share.
#pragma once

#include <bit>

#include <gtest/gtest.h>

#include <wayside/object.hpp>
#include <wayside/testing.hpp>
#include <wayside/texture.hpp>

#include "support/binary.hpp"

namespace wayside::testing {

/// The sum of each triangle's area times the direction that its front faces.
inline Vec3d vector_area(const Mesh& mesh) {
  Vec3d sum;
  for (const Triangle& triangle : mesh.triangles()) {
    const auto point = [&](std::size_t i) { return to_double(mesh.positions()[triangle[i]]); };
    sum = sum + cross(point(1) - point(0), point(2) - point(0)) / 2.0;
  }
  return sum;
}

inline Vec2f uv_at(const Mesh& mesh, Vec3f position) {
  const auto all = mesh.positions();
  const auto found = std::find(all.begin(), all.end(), position);
  return found == all.end() ? Vec2f{-9, -9} : mesh.uvs()[static_cast<std::size_t>(found - all.begin())];
}

inline std::string reals(std::initializer_list<float> values) {
  std::string text;
  for (const float value : values) text += little(4, {std::bit_cast<std::uint32_t>(value)});
  return text;
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

/// ASCII text as Windows saves "Unicode".
inline std::string utf16(const std::string& text) {
  std::string wide = "\xFF\xFE";
  for (const char c : text) wide += c == '\n' ? little(2, {'\r', c}) : little(2, {c});
  return wide;
}

inline std::string obj_board() {
  return "mtllib paints.mtl\nusemtl paint\nv 0 0 -5\nv 2 0 -5\nv 2 3 -5\nv 0 3 -5\n"
         "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n";
}

class Models : public ::testing::Test {
 protected:
  Outcome<Object> load(const std::string& name, const std::string& file, const Parameters& parameters = {}) {
    host.write("/objects/" + name, file);
    return host.load<Object>({.source = "/objects/" + name, .parameters = parameters});
  }

  /// A black texel and a red one.
  Texture texture() {
    TextureBuilder made(host, 2, 1);
    made.pixels()[0] = {0, 0, 0, 255};
    made.pixels()[1] = {255, 0, 0, 255};
    return *made.seal();
  }
  void write_texture(const std::string& path) {
    host.write(path, host.encode({.source = "a.png", .input = texture()})->data());
  }

  /// A board 2 m wide and 3 m high that stands 5 m ahead, and faces the origin.
  static void expect_board(const Outcome<Object>& object) {
    ASSERT_EQ(messages(object), "");
    EXPECT_EQ(object->mesh().bounds(), (Box{{0, 0, -5}, {2, 3, -5}}));
    EXPECT_EQ(vector_area(object->mesh()), (Vec3d{0, 0, 6}));
  }
  static void expect_message(const Outcome<Object>& object, const std::string& part) {
    EXPECT_NE(messages(object).find(part), std::string::npos) << messages(object);
  }

  /// Every copy that lacks a byte of the first `needed` says so, and none that is cut off or damaged ends the process.
  void expect_damage_is_survived(const std::string& name, const std::string& file, std::size_t needed) {
    // An empty .b3d is an openBVE object with nothing in it.
    for (std::size_t size = name.ends_with(".b3d") ? 1 : 0; size < needed; ++size) {
      EXPECT_NE(messages(load(name, file.substr(0, size))).find(name), std::string::npos) << "cut to " << size;
    }
    for (const std::string& damaged : with_each_byte_damaged(file)) {
      const auto object = load(name, damaged);
      EXPECT_TRUE(object || messages(object).find(name) != std::string::npos) << messages(object);
      EXPECT_EQ(messages(object).find("exception"), std::string::npos) << messages(object);
    }
  }

  TestHost host;
};

}  // namespace wayside::testing
