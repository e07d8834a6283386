// The formats that assimp reads, from files put together here.
#include "plugins/models/models_test.hpp"

namespace wayside::testing {
namespace {

class Assimp : public Models {
 protected:
  /// Every copy that lacks a byte of the first `needed` says so.
  void expect_cuts_are_named(const std::string& name, const std::string& file, std::size_t needed) {
    for (std::size_t size = 4; size < needed; size += 3) {
      EXPECT_NE(messages(load(name, file.substr(0, size))).find(name), std::string::npos) << "cut to " << size;
    }
  }
};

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

TEST_F(Assimp, AnStlIsTextOrBinary) {
  for (const std::string& file :
       {binary_stl(), binary_stl() + "\n", text_stl(), utf16(text_stl()), text_stl() + "\nsolid empty\nendsolid"}) {
    expect_board(load("a.stl", file));
  }
  expect_message(load("a.stl", text_stl().substr(0, 55)), "a.stl: error: the file is cut off");
  expect_message(load("a.stl", replaced(binary_stl(), little(4, {2}), little(4, {-1}))), "cut off");
  expect_cuts_are_named("a.stl", binary_stl(), binary_stl().size());
  expect_cuts_are_named("a.stl", text_stl(), text_stl().size() - std::strlen("solid"));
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

TEST_F(Assimp, AMilkShapeModelHasItsMaterial) {
  write_texture("/objects/sign.png");
  const auto object = load("a.ms3d", milkshape());
  expect_board(object);
  EXPECT_EQ(uv_at(object->mesh(), {0, 0, -5}), (Vec2f{0, 0.25F}));
  EXPECT_EQ(object->material(0).color, (Color{1, 0.5F, 0, 1}));
  EXPECT_EQ(object->material(0).texture.source(), "/objects/sign.png");
  expect_board(load("a.ms3d", replaced(milkshape(), little(4, {4}), little(4, {3}))));
  expect_message(load("a.ms3d", milkshape(40)), "a.ms3d: error: it cannot be read as a .ms3d model");
  expect_cuts_are_named("a.ms3d", milkshape(), milkshape().size() - 95);  // The rest is its joint.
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

TEST_F(Assimp, Blitz3dIsToldFromOpenBveByItsSignature) {
  const auto object = load("board.b3d", blitz());
  expect_board(object);
  EXPECT_EQ(object->material(0).color, (Color{1, 0, 0, 1}));
  host.write("/hut.b3d", "[MeshBuilder]\nCube 1\n");
  EXPECT_FALSE(host.probe({.source = "/hut.b3d", .kind = "object", .plugin = "models"}));
  expect_cuts_are_named("a.b3d", blitz(2), blitz(2).size());
}

std::string studio_chunk(int tag, const std::string& body) {
  return little(2, {tag}) + little(4, {std::ssize(body) + 6}) + body;
}

/// Its z is up, and its y ahead.
std::string studio(const std::string& map = {}) {
  const std::string name = padded("paint", 6);
  const std::string material =
      studio_chunk(0xA000, name) + studio_chunk(0xA020, studio_chunk(0x0011, bytes({255, 0, 0}))) + map;
  const std::string mesh =
      studio_chunk(0x4110, little(2, {4}) + reals({0, 5, 0, 2, 5, 0, 2, 5, 3, 0, 5, 3})) +
      studio_chunk(0x4120, little(2, {2, 0, 1, 2, 0, 0, 2, 3, 0}) + studio_chunk(0x4130, name + little(2, {2, 0, 1})));
  return studio_chunk(0x4D4D, studio_chunk(0x3D3D, studio_chunk(0xAFFF, material) +
                                                       studio_chunk(0x4000, name + studio_chunk(0x4100, mesh))));
}

TEST_F(Assimp, A3dStudioModelIsStoodUpright) {
  const auto object = load("a.3ds", studio());
  expect_board(object);
  EXPECT_EQ(object->material(0).color, (Color{1, 0, 0, 1}));
  expect_cuts_are_named("a.3ds", studio(), studio().size());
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

std::string binary_fbx(int version) {
  const auto text = [](const std::string& value) { return "S" + little(4, {std::ssize(value)}) + value; };
  const auto id = [](int value) { return "L" + little(8, {value}); };
  const FbxRecord geometry{
      "Geometry",
      {id(1), text("g"), text("Mesh")},
      {{"Vertices", {fbx_vertices()}}, {"PolygonVertexIndex", {"i" + little(4, {4, 0, 16, 0, 1, 2, -4})}}}};
  const FbxRecord model{"Model", {id(2), text("m"), text("Mesh")}, {{"Version", {"I" + little(4, {232})}}}};
  std::string file = "Kaydara FBX Binary  " + bytes({0, 0x1A, 0}) + little(4, {version});
  append_records(file,
                 {{"FBXHeaderExtension", {}, {{"FBXVersion", {"I" + little(4, {version})}}}},
                  {"Objects", {}, {geometry, model}},
                  {"Connections", {}, {{"C", {text("OO"), id(2), id(0)}}, {"C", {text("OO"), id(1), id(2)}}}}},
                 version >= 7500 ? 8 : 4);
  return file;
}

TEST_F(Assimp, AnFbxModelIsStoodUprightInMetres) {
  for (const std::string& file : {text_fbx(), utf16(text_fbx()), binary_fbx(7400), binary_fbx(7500)}) {
    expect_board(load("a.fbx", file));
  }
  expect_cuts_are_named("a.fbx", text_fbx(), text_fbx().size());
  expect_cuts_are_named("a.fbx", binary_fbx(7400), binary_fbx(7400).size() - 26);  // The rest is end marks.
}

/// The board with one material of the given name and colour.
std::string painted_fbx(const std::string& name, const std::string& color, bool mapped) {
  const std::string objects = R"(Material: 3, "Material::)" + name + R"(", "" { ShadingModel: "phong"
    Properties70: { P: "DiffuseColor", "Color", "", "A", )" +
                              color + R"( } }
    Texture: 4, "Texture::map", "" { RelativeFilename: "sign.png" }
)";
  const std::string layer = R"(LayerElementMaterial: 0 { MappingInformationType: "AllSame"
    ReferenceInformationType: "IndexToDirect"
    Materials: *1 { a: 0 } }
    Layer: 0 { LayerElement: { Type: "LayerElementMaterial"
    TypedIndex: 0 } }
    PolygonVertexIndex)";
  const std::string map = mapped ? "C: \"OP\",4,3,\"DiffuseColor\"\n" : "";
  return replaced(text_fbx(objects, "C: \"OO\",3,2\n" + map), "PolygonVertexIndex", layer);
}

TEST_F(Assimp, AMapTakesTheColoursPlaceInFbxAnd3dStudio) {
  const std::string mapped = studio(studio_chunk(0xA200, studio_chunk(0xA300, padded("sign.png", 9))));
  EXPECT_EQ(load("a.3ds", mapped)->material(0).color, (Color{1, 0, 0, 1})) << "a missing map leaves the colour";
  write_texture("/objects/sign.png");
  for (const Object& object : {*load("b.3ds", mapped), *load("a.fbx", painted_fbx("wall", "1,0,0", true))}) {
    EXPECT_EQ(object.material(0).color, (Color{1, 1, 1, 1}));
    EXPECT_EQ(object.material(0).texture.source(), "/objects/sign.png");
  }
}

TEST_F(Assimp, FacesWithNoMaterialAreWhiteAndAMaterialsNameMeansNothing) {
  EXPECT_EQ(load("a.fbx", text_fbx())->material(0).color, (Color{1, 1, 1, 1}));
  EXPECT_EQ(load("a.fbx", painted_fbx("DefaultMaterial", "1,0,0", false))->material(0).color, (Color{1, 0, 0, 1}));
}

std::string ply(const std::string& form, const std::string& body) {
  return "ply\nformat " + form + " 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n" +
         "element face 2\nproperty list uchar int vertex_indices\nend_header\n" + body;
}

TEST_F(Assimp, APlyIsTextOrBinary) {
  const std::string text = ply("ascii", "0 0 -5\n2 0 -5\n2 3 -5\n0 3 -5\n3 0 1 2\n3 0 2 3\n");
  const std::string binary = ply("binary_little_endian", reals({0, 0, -5, 2, 0, -5, 2, 3, -5, 0, 3, -5}) + bytes({3}) +
                                                             little(4, {0, 1, 2}) + bytes({3}) + little(4, {0, 2, 3}));
  for (const std::string& file : {text, utf16(text), binary}) expect_board(load("a.ply", file));
  EXPECT_EQ(load("a.ply", text)->material(0).color, (Color{1, 1, 1, 1}));
  expect_cuts_are_named("a.ply", text, text.size() - std::strlen("3 0 2 3"));
  expect_cuts_are_named("a.ply", binary, binary.size());
}

TEST_F(Assimp, AColladaModelIsStoodUprightInMetres) {
  const std::string file = R"(<?xml version="1.0"?>
<COLLADA version="1.4.1">
  <asset><unit meter="0.5"/><up_axis>Z_UP</up_axis></asset>
  <library_effects><effect id="e"><profile_COMMON><technique sid="t"><lambert><diffuse><color>
    1 0 0 1
  </color></diffuse></lambert></technique></profile_COMMON></effect></library_effects>
  <library_materials><material id="m"><instance_effect url="#e"/></material></library_materials>
  <library_geometries><geometry id="g"><mesh>
    <source id="p"><float_array id="a" count="12">0 10 0 4 10 0 4 10 6 0 10 6</float_array>
      <technique_common><accessor source="#a" count="4" stride="3"><param name="X" type="float"/>
        <param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
    <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
    <triangles count="2" material="s"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2 0 2 3</p></triangles>
  </mesh></geometry></library_geometries>
  <library_visual_scenes><visual_scene id="all"><node id="n"><instance_geometry url="#g"><bind_material>
    <technique_common><instance_material symbol="s" target="#m"/></technique_common>
  </bind_material></instance_geometry></node></visual_scene></library_visual_scenes>
  <scene><instance_visual_scene url="#all"/></scene>
</COLLADA>)";
  expect_board(load("a.dae", file));
  EXPECT_EQ(load("a.dae", utf16(file))->material(0).color, (Color{1, 0, 0, 1}));
  expect_message(load("a.dae", file.substr(0, 900)), "a.dae: error: it cannot be read as a .dae model");
}

TEST_F(Assimp, AFileThatEndsAssimpsProcessFailsOnlyItsOwnRequest) {
  // A node that is its own parent makes assimp recurse without end.
  const auto object = load("a.fbx", text_fbx("", "C: \"OO\",2,2\n"));
  EXPECT_FALSE(object);
  expect_message(object, "a.fbx");
  expect_board(load("b.fbx", text_fbx()));
}

TEST_F(Assimp, ItIsIsolatedUnlessTheConfigurationSaysOtherwise) {
  const auto is_isolated = [&] {
    const auto plugins = host.plugins();
    return std::ranges::find(plugins, "assimp", &PluginInfo::id)->isolated;
  };
  EXPECT_TRUE(is_isolated());
  host.configure({.plugins = {{"assimp", {.isolate = false}}}});
  EXPECT_FALSE(is_isolated());
  expect_board(load("a.stl", binary_stl()));
}

TEST_F(Assimp, ItsFormatsAreStillThoseOfThePluginModels) {
  write_texture("/objects/\u0434\u043E\u043C.png");
  const std::string file = replaced(painted_fbx("wall", "1,1,1", true), "sign", "\xE4\xEE\xEC");
  host.write("/objects/a.fbx", file);
  host.configure({.plugins = {{"models", {.parameters = {{"encoding", "cp1251"}}}}}});
  expect_board(host.load<Object>({.source = "/objects/a.fbx", .plugin = "models"}));
  expect_board(host.load<Object>({.source = "/objects/memory.fbx", .input = *make_bytes(host, file)}));

  host.configure({.plugins = {{"models", {.enabled = false}}}});
  EXPECT_FALSE(host.load<Object>("/objects/a.fbx"));
  host.configure({.plugins = {{"assimp", {.enabled = false}}}});
  expect_message(host.load<Object>("/objects/a.fbx"), "a.fbx: error: this format is read by the plugin 'assimp'");
}

}  // namespace
}  // namespace wayside::testing
