// STL, MilkShape, Blitz3D, 3D Studio and FBX, from files put together here.
#include "models_test.hpp"
#include "support/leaks.hpp"

namespace wayside::testing {
namespace {

std::string padded(std::string text, std::size_t size) {
  text.resize(size, '\0');
  return text;
}

std::string binary_stl() {
  return padded("solid, as many binary files say", 80) + little(4, {2}) +
         reals({0, 0, 1, 0, 0, -5, 2, 0, -5, 2, 3, -5}) + little(2, {0}) +
         reals({0, 0, 1, 0, 0, -5, 2, 3, -5, 0, 3, -5}) + little(2, {0});
}

std::string text_stl() {
  return "solid a board\n facet normal 0 0 1\n outer loop\n vertex 0 0 -5\n vertex 2 0 -5\n vertex 2 3 -5\n endloop\n"
         "endfacet\n\nFACET NORMAL 0 0 1\nOUTER LOOP\nVERTEX 0 0 -5,0\nVERTEX 2 3 -.5E1\nVERTEX 0 3 -5\nENDLOOP\n"
         "ENDFACET\nendsolid";
}

TEST_F(Models, AnStlIsTextOrBinary) {
  for (const std::string& file : {binary_stl(), binary_stl() + "\n", text_stl(), utf16(text_stl())}) {
    expect_board(load("a.stl", file));
  }
  expect_message(load("a.stl", text_stl().substr(0, 55)), "a.stl:4: error: this line ends before its third");
  expect_message(load("a.stl", replaced(binary_stl(), little(4, {2}), little(4, {-1}))), "cut off");
  expect_damage_is_survived("a.stl", binary_stl(), binary_stl().size());
  expect_damage_is_survived("a.stl", text_stl(), text_stl().size() - std::strlen("solid"));
  host.configure({.limits = {.vertices = 5}});
  expect_message(load("a.stl", binary_stl()), "limits.vertices");
}

std::string milkshape(int last_corner = 3) {
  const auto vertex = [](float x, float y) { return bytes({0}) + reals({x, y, -5}) + bytes({0, 1}); };
  const auto triangle = [](int second, int third) {
    return little(2, {0, 0, second, third}) + reals({0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 1, 1, 0.25F, 1, 0}) + bytes({1, 0});
  };
  const std::string material = padded("paint", 32) + reals({0, 0, 0, 1, 1, 0.5F, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1}) +
                               bytes({0}) + padded(".\\sign.png", 256);
  return "MS3D000000" + little(4, {4}) + little(2, {4}) + vertex(0, 0) + vertex(2, 0) + vertex(2, 3) + vertex(0, 3) +
         little(2, {2}) + triangle(1, 2) + triangle(2, last_corner) + little(2, {1}) + padded("", 33) +
         little(2, {2, 0, 1}) + bytes({0}) + little(2, {1}) + material + reals({24, 0, 0}) + little(2, {1}) +
         padded(bytes({0}) + "joint", 93);
}

TEST_F(Models, AMilkShapeModelHasItsMaterial) {
  write_texture("/objects/sign.png");
  const auto object = load("a.ms3d", milkshape());
  expect_board(object);
  EXPECT_EQ(uv_at(object->mesh(), {0, 0, -5}), (Vec2f{0, 0.25F}));
  EXPECT_EQ(object->material(0).color, (Color{1, 0.5F, 0, 1}));
  EXPECT_EQ(object->material(0).texture.source(), "/objects/sign.png");
  expect_message(load("a.ms3d", milkshape(4)), "at byte 154: the index 4 is that of none of the 4 vertices");
  expect_damage_is_survived("a.ms3d", milkshape(), milkshape().size());
}

std::string blitz_chunk(const std::string& tag, const std::string& body) {
  return tag + little(4, {std::ssize(body)}) + body;
}

/// The board, in the second of two brushes, under `levels` nodes.
std::string blitz(int levels = 1) {
  std::string node = blitz_chunk(
      "MESH", little(4, {1}) + blitz_chunk("VRTS", little(4, {0, 0, 0}) + reals({0, 3, 5, 2, 3, 5, 2, 0, 5, 0, 0, 5})) +
                  blitz_chunk("TRIS", little(4, {-1, 0, 1, 2, 0, 2, 3})));
  for (int i = 0; i < levels; ++i) {
    node = blitz_chunk("NODE", padded("a", 2).append(reals({0, 0, 0, 1, 1, 1, 1, 0, 0, 0})).append(node));
  }
  const auto brush = [](float red) { return padded("b", 2) + reals({red, 0, 0, 1, 0, 0, 0}); };
  return blitz_chunk("BB3D", little(4, {1}) + blitz_chunk("BRUS", little(4, {0}) + brush(0) + brush(1)) + node);
}

TEST_F(Models, Blitz3dIsToldFromOpenBveByItsSignature) {
  const auto object = load("board.b3d", blitz());
  expect_board(object);
  EXPECT_EQ(object->material(0).color, (Color{1, 0, 0, 1}));
  host.write("/hut.b3d", "[MeshBuilder]\nCube 1\n");
  EXPECT_FALSE(host.probe({.source = "/hut.b3d", .kind = "object", .plugin = "models"}));
  expect_message(load("a.b3d", blitz(100)), "limits.depth");
  expect_damage_is_survived("a.b3d", blitz(2), blitz(2).size());
}

std::string studio_chunk(int tag, const std::string& body) {
  return little(2, {tag}) + little(4, {std::ssize(body) + 6}) + body;
}

/// Its z is up, and its y ahead.
std::string studio(int last_corner = 3) {
  const std::string name = padded("paint", 6);
  const std::string material =
      studio_chunk(0xA000, name) + studio_chunk(0xA020, studio_chunk(0x0011, bytes({255, 0, 0})));
  const std::string mesh = studio_chunk(0x4110, little(2, {4}) + reals({0, 5, 0, 2, 5, 0, 2, 5, 3, 0, 5, 3})) +
                           studio_chunk(0x4120, little(2, {2, 0, 1, 2, 0, 0, 2, last_corner, 0}) +
                                                    studio_chunk(0x4130, name + little(2, {2, 0, 1})));
  return studio_chunk(0x4D4D, studio_chunk(0x3D3D, studio_chunk(0xAFFF, material) +
                                                       studio_chunk(0x4000, name + studio_chunk(0x4100, mesh))));
}

TEST_F(Models, A3dStudioModelIsStoodUpright) {
  const auto object = load("a.3ds", studio());
  expect_board(object);
  EXPECT_EQ(object->material(0).color, (Color{1, 0, 0, 1}));
  expect_message(load("a.3ds", studio(4)), "the index 4 is that of none of the 4 vertices");
  expect_damage_is_survived("a.3ds", studio(), studio().size());
}

/// In centimetres, with z up and y ahead, as 3ds Max has them.
std::string text_fbx(const std::string& models = {}, const std::string& links = {}) {
  return R"(; FBX 7.4.0 project file
FBXHeaderExtension: { FBXVersion: 7400 }
GlobalSettings: { Properties70: {
  P: "UpAxis", "int", "Integer", "", 2
  P: "FrontAxis", "int", "Integer", "", 1
  P: "FrontAxisSign", "int", "Integer", "", -1
} }
Objects: {
  Geometry: 1, "Geometry::", "Mesh" {
    Vertices: *12 { a: 0,500,0,200,500,0,200,500,300,0,500,300 }
    PolygonVertexIndex: *4 { a: 0,1,2,-4 }
  }
  Model: 2, "Model::board", "Mesh" { Version: 232 }
)" + models +
         "}\nConnections: {\n  C: \"OO\",2,0\n  C: \"OO\",1,2\n" + links + "}";
}

struct FbxRecord {
  std::string name;
  std::vector<std::string> values;
  std::vector<FbxRecord> records;
};

void append_records(std::string& file, const std::vector<FbxRecord>& records, std::size_t word) {
  for (const FbxRecord& record : records) {
    std::string values;
    for (const std::string& value : record.values) values += value;
    const std::size_t start = file.size();
    file += little(word, {0, std::ssize(record.values), std::ssize(values)}) + bytes({std::ssize(record.name)});
    file.append(record.name).append(values);
    if (!record.records.empty()) append_records(file, record.records, word);
    file.replace(start, word, little(word, {std::ssize(file)}));
  }
  file.append(3 * word + 1, '\0');
}

std::string fbx_vertices() {
  std::string array = "d" + little(4, {12, 0, 96});
  for (const double value : {0, 0, -500, 200, 0, -500, 200, 300, -500, 0, 300, -500}) {
    array += little(8, {std::bit_cast<std::int64_t>(value)});
  }
  return array;
}

std::string binary_fbx(int version, const std::string& vertices = fbx_vertices()) {
  const auto text = [](const std::string& value) { return "S" + little(4, {std::ssize(value)}) + value; };
  const auto id = [](int value) { return "L" + little(8, {value}); };
  const FbxRecord geometry{
      "Geometry",
      {id(1), text("g"), text("Mesh")},
      {{"Vertices", {vertices}}, {"PolygonVertexIndex", {"i" + little(4, {4, 0, 16, 0, 1, 2, -4})}}}};
  const FbxRecord model{"Model", {id(2), text("m"), text("Mesh")}, {{"Version", {"I" + little(4, {232})}}}};
  std::string file = "Kaydara FBX Binary  " + bytes({0, 0x1A, 0}) + little(4, {version});
  append_records(file,
                 {{"FBXHeaderExtension", {}, {{"FBXVersion", {"I" + little(4, {version})}}}},
                  {"Objects", {}, {geometry, model}},
                  {"Connections", {}, {{"C", {text("OO"), id(2), id(0)}}, {"C", {text("OO"), id(1), id(2)}}}}},
                 version >= 7500 ? 8 : 4);
  return file;
}

TEST_F(Models, AnFbxModelIsStoodUprightInMetres) {
  for (const std::string& file : {text_fbx(), utf16(text_fbx()), binary_fbx(7400), binary_fbx(7500)}) {
    expect_board(load("a.fbx", file));
  }
  // assimp does not free what it has read of an FBX file that it then refuses.
  const ExcusedLeaks excused;
  expect_damage_is_survived("a.fbx", text_fbx(), text_fbx().size());
  expect_damage_is_survived("a.fbx", binary_fbx(7400), binary_fbx(7400).size() - 13);
}

TEST_F(Models, WhatMultipliesInAnFbxModelIsRefusedBeforeItIsMade) {
  expect_message(load("a.fbx", text_fbx("", "C: \"OO\",2,2\n")), "its own descendants");
  std::string models;
  std::string links;
  for (int i = 3; i < 50; ++i) {
    models += "Model: " + std::to_string(i) + ", \"Model::\", \"Null\" { Version: 232 }\n";
    for (int k = 0; k < 2; ++k) links += "C: \"OO\"," + std::to_string(i) + "," + std::to_string(i - 1) + "\n";
  }
  expect_message(load("a.fbx", text_fbx(models, links)), "give each node one parent");
  std::string deep;
  for (int i = 0; i < 100; ++i) deep += "A: {";
  expect_message(load("a.fbx", deep), "limits.depth");
  expect_message(load("a.fbx", binary_fbx(7400, "d" + little(4, {300'000'000, 1, 0}))), "limits.file_bytes");
  expect_message(load("a.fbx", binary_fbx(7400, "d" + little(4, {3'000'000, 1, 0}))), "too short for its 3000000");
}

}  // namespace
}  // namespace wayside::testing
