// DirectX models.
#include <zlib.h>

#include "models_test.hpp"
#include "support/corpus.hpp"

namespace wayside::testing {
namespace {

/// A board 2 m wide and 3 m high that stands 5 m ahead. Its corners run clockwise as the driver sees them.
std::string board(const std::string& parts = {}) {
  return "Mesh {\n4;\n0;3;5;,\n2;3;5;,\n2;0;5;,\n0;0;5;;\n1;\n4;0,1,2,3;;\n" + parts + "}\n";
}

std::string painted(const std::string& texture, const std::string& last_u = "1") {
  return "MeshMaterialList { 1; 1; 0;; Material paint { 1;0.5;0;0.25;; 0; 0;0;0;; 0.5;0.5;0.5;; TextureFilename { \"" +
         texture + "\"; } } }\nMeshTextureCoords { 4; 0;0;, 1;0;, " + last_u + ";1;, 0;1;; }\n";
}

std::string text_x(const std::string& body) { return "xof 0303txt 0032\n" + body; }

std::string binary_board() {
  const auto name = [](const std::string& text) { return little(2, {1}) + little(4, {std::ssize(text)}) + text; };
  return little(2, {31}) + name("Mesh") + little(2, {10, 5}) + std::string(16, 'g') + little(2, {41}) + name("count") +
         little(2, {20, 11}) + name("Mesh") + name("board") + little(2, {10, 6}) + little(4, {1, 4}) + little(2, {7}) +
         little(4, {12}) + reals({0, 3, 5, 2, 3, 5, 2, 0, 5, 0, 0, 5}) + little(2, {6}) +
         little(4, {6, 1, 4, 0, 1, 2, 3}) + little(2, {11});
}

/// MSZIP in two blocks. Each is a zlib stream without its first two and last four bytes.
std::string zipped(const std::string& plain) {
  std::string file = little(4, {std::ssize(plain) + 16});
  for (const std::string& part : {plain.substr(0, 20), plain.substr(20)}) {
    uLongf size = compressBound(part.size());
    std::string stream(size, '\0');
    compress(reinterpret_cast<Bytef*>(stream.data()), &size, reinterpret_cast<const Bytef*>(part.data()), part.size());
    file += little(2, {std::ssize(part), static_cast<std::int64_t>(size) - 4}) + "CK" + stream.substr(2, size - 6);
  }
  return file;
}

/// What a triangle's first corner is shaded by.
Vec3d normal_at(const Mesh& mesh, std::size_t index) {
  const Triangle& triangle = mesh.triangles()[index];
  const auto point = [&](std::size_t i) { return to_double(mesh.positions()[triangle[i]]); };
  const auto holds_it = [&](const Surface& surface) { return index < surface.first + surface.count; };
  if (std::ranges::find_if(mesh.surfaces(), holds_it)->shading == Shading::smooth) {
    return to_double(mesh.normals()[triangle[0]]);
  }
  return unit(cross(point(1) - point(0), point(2) - point(0)));
}

class DirectX : public Models {
 protected:
  Outcome<Object> load_x(const std::string& body) { return load("board.x", text_x(body)); }
};

TEST_F(DirectX, ADirectXBoardStandsAheadAndFacesTheDriver) {
  const auto object = load_x(board("MeshNormals { 1; 0;0;-2;; 1; 4;0,0,0,0;; }"));
  expect_board(object);
  EXPECT_EQ(object->mesh().normals()[0], (Vec3f{0, 0, 1}));
  EXPECT_EQ(object->material(0).color, (Color{1, 1, 1, 1}));
}

TEST_F(DirectX, EveryFormOfDirectXFileGivesTheSameBoard) {
  expect_board(load("a.x", "xof 0303bin 0032" + binary_board()));
  expect_board(load("b.x", "xof 0303bzip0032" + zipped(binary_board())));
  expect_board(load("c.x", "xof 0303tzip0032" + zipped(board())));
  expect_board(load("misnamed.obj", text_x(board())));
}

TEST_F(DirectX, NumbersReadAlikeOnLinesOfTheirOwnAndAmongOtherText) {
  for (const std::string number : {"0.1", "-12.345678", "7.", "007", "-.5", "1e-3", "123456.789012345",
                                   "0.12345678901234567890", "18446744073709551617"}) {
    for (const char* end : {"\n", " // a remark\n"}) {
      const auto object = load_x("Mesh {\n3;\n" + number + ";0;0;," + end + "0;1;0;,\n0;0;1;;\n1;\n3;0,1,2;;\n}\n");
      EXPECT_EQ(object->mesh().positions()[0].x, static_cast<float>(std::stod(number))) << number;
    }
  }
}

TEST_F(DirectX, DirectXTextMayBeSavedAndPunctuatedInAnyWay) {
  expect_board(load("a.x",
                    "\xEF\xBB\xBFxof 0302txt 0064\r// a remark {\rtemplate Mesh { <3D82AB44-62DA> DWORD n; [...] }\r"
                    "MESH 01 { 4 # corners\r0,3,5 2.0;3;5;;; 2 0 5e0,\r0;0;+5 1 4 0 1 2 3 Unknown { 1; { x } } } }"));
  expect_board(load_x(board("MeshNormals { 1; -1.#IND00;1.#QNAN0;0;; 1; 4;0,0,0,0;; }")));
}

TEST_F(DirectX, ADirectXPolygonIsAFanFromItsFirstCorner) {
  const Mesh mesh = load_x("Mesh { 5; 7;0;0; 0;1;0; 1;2;0; 2;1;0; 3;0;1; 1; 5;0,1,2,3,4; }")->mesh();
  ASSERT_EQ(mesh.triangles().size(), 3U);
  for (const Triangle& triangle : mesh.triangles()) EXPECT_EQ(mesh.positions()[triangle[0]], (Vec3f{7, 0, 0}));
}

TEST_F(DirectX, FramesNestAndAMirrorKeepsFrontsOutside) {
  const auto object = load_x(
      "Frame a { FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 10,0,1,1;; }"
      "Frame b { FrameTransformMatrix { -2,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;; }" +
      board() + "} }" + board());
  EXPECT_EQ(object->mesh().bounds(), (Box{{0, 0, -6}, {10, 3, -5}}));
  EXPECT_EQ(vector_area(object->mesh()), (Vec3d{0, 0, 12 + 6}));
}

TEST_F(DirectX, DirectXMaterialsLookAsInTheSimulator) {
  write_texture("/objects/skins/sign.png");
  const Object object = *load_x(board(painted(R"(Skins\\SIGN.png)", "2")));
  EXPECT_EQ(uv_at(object.mesh(), {0, 3, -5}), (Vec2f{0, 0}));
  EXPECT_EQ(uv_at(object.mesh(), {2, 0, -5}), (Vec2f{2, 1}));
  const Material material = object.material(0);
  EXPECT_EQ(material.name, "paint");
  EXPECT_EQ(material.color, (Color{1, 0.5F, 0, 0.25F}));
  EXPECT_EQ(material.emissive, (Color{0.5F, 0.5F, 0.5F}));
  EXPECT_EQ(material.wrap_u, Wrap::repeat);
  EXPECT_EQ(material.wrap_v, Wrap::clamp);
  EXPECT_EQ(material.texture.source(), "/objects/skins/sign.png");
}

TEST_F(DirectX, BlackIsClearInDirectXTexturesUnlessThatIsTurnedOff) {
  write_texture("/objects/sign.png");
  const auto alpha_of_black = [&](const Parameters& parameters) {
    const Object object = *load("board.x", text_x(board(painted("sign.png"))), parameters);
    return host.resolve<Texture>(object.material(0).texture)->to_pixels8()[0][3];
  };
  EXPECT_EQ(alpha_of_black({}), 0);
  EXPECT_EQ(alpha_of_black({{"black_is_clear", false}}), 255);
}

TEST_F(DirectX, TexturesAreFoundBesideTheModelAndUnderJapaneseNames) {
  write_texture("/objects/sign.png");
  write_texture("/objects/\u8868\u793A.png");
  EXPECT_EQ(load_x(board(painted(R"(C:\\Work\\sign.png)")))->material(0).texture.source(), "/objects/sign.png");
  EXPECT_EQ(load_x(board(painted("\x95\x5C\x8E\xA6.png")))->material(0).texture.source(), "/objects/\u8868\u793A.png");
}

TEST_F(DirectX, SharedMaterialsAndVertexColoursAreRead) {
  const Object object = *load_x("Material blue { 0;0;1;1;; 0; 0;0;0;; 0;0;0;; }" +
                                board("MeshMaterialList { 1; 1; 0;; { blue } } MeshVertexColors { 1; 2; 0;1;0;1;; }"));
  EXPECT_EQ(object.material(0).color, (Color{0, 0, 1, 1}));
  const auto colors = object.mesh().colors();
  EXPECT_EQ(std::count(colors.begin(), colors.end(), Color{0, 1, 0, 1}), 1);
  EXPECT_EQ(std::count(colors.begin(), colors.end(), Color{1, 1, 1, 1}), 3);
}

TEST_F(DirectX, VerticesKeepTheFilesOrderWhateverTheFacesNormals) {
  // A top and a side that share an edge, and a vertex that no face uses.
  const std::string step = "Mesh { 5; 0;0;0; 0;0;1; 1;0;0; 0;-1;0; 9;9;9; 2; 3;2,0,1; 3;0,2,3; MeshNormals { 2; ";
  const std::vector<Vec3f> in_order{{0, 0, 0}, {0, 0, -1}, {1, 0, 0}, {0, -1, 0}, {9, 9, -9}};
  const Mesh flat = load_x(step + "0;1;0; 0;0;-1; 2; 3;0,0,0; 3;1,1,1; } }")->mesh();
  EXPECT_TRUE(std::ranges::equal(flat.positions(), in_order));
  EXPECT_EQ(normal_at(flat, 0), (Vec3d{0, 1, 0}));
  EXPECT_EQ(normal_at(flat, 1), (Vec3d{0, 0, 1}));

  const Mesh odd = load_x(step + "1;0;0; -1;0;0; 2; 3;0,0,0; 3;1,1,1; } }")->mesh();
  ASSERT_EQ(odd.positions().size(), 7U);
  EXPECT_TRUE(std::ranges::equal(odd.positions().first(5), in_order));
  EXPECT_EQ(normal_at(odd, 0), (Vec3d{1, 0, 0}));
  EXPECT_EQ(normal_at(odd, 1), (Vec3d{-1, 0, 0}));
}

TEST_F(DirectX, AMeshStandsWhereFramesReferToIt) {
  const auto frame = [](const std::string& name, const std::string& x, const std::string& inside) {
    return "Frame " + name + " { FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, " + x + ",0,0,1; } " + inside +
           " }\n";
  };
  const std::string named = replaced(board(), "Mesh", "Mesh 1");
  const auto object =
      load_x(frame("a", "10", "{ 1 }") + named + frame("b", "20", "{ 1 <AB-CD> }") + frame("c", "30", "{a}"));
  ASSERT_EQ(messages(object), "");
  EXPECT_EQ(object->mesh().bounds(), (Box{{10, 0, -5}, {42, 3, -5}}));
  EXPECT_EQ(vector_area(object->mesh()), (Vec3d{0, 0, 18}));
  expect_board(load_x(named + "AnimationSet { Animation { { 1 } } }"));
  expect_message(load_x(frame("a", "0", "{ gone }")), "board.x:2: error: there is no mesh or frame 'gone'");
  expect_message(load_x(frame("a", "0", "{ a }")), "this frame refers to itself");
  std::string doubling = "Frame f0 {}";
  for (int i = 1; i < 40; ++i) {
    const std::string inner = "{f" + std::to_string(i - 1) + "}";
    doubling.append("Frame f").append(std::to_string(i)).append("{").append(inner).append(inner).append("}");
  }
  expect_message(load_x(doubling), "references repeat over 1000000 blocks");
}

TEST_F(DirectX, DeclDataHoldsNormalsColoursAndTextureCoordinates) {
  // A tangent, a normal, a colour, and two sets of coordinates. 1073741824 has the bits of 2.0.
  std::string data = "DeclData { 5; 2;0;6;0; 2;0;3;0; 4;0;10;0; 1;0;5;0; 1;0;5;1; 44; ";
  for (int i = 0; i < 4; ++i) data += "7,7,7, 0,1073741824,0, 4294901760, 1073741824,0, 7,7, ";
  const auto object = load_x(board(data + "}"));
  expect_board(object);
  EXPECT_EQ(object->mesh().normals()[3], (Vec3f{0, 1, 0}));
  EXPECT_EQ(object->mesh().colors()[3], (Color{1, 0, 0, 1}));
  EXPECT_EQ(object->mesh().uvs()[3], (Vec2f{2, 0}));
  expect_message(load_x(board("DeclData { 1; 1;0;5;0; 2; 0,0; }")), "lacks the data of some vertices");
}

TEST_F(DirectX, AFileMayHoldOnlyThePathOfAnother) {
  write_texture("/objects/day/sign.png");
  host.write("/objects/day/board.x", text_x(board(painted("sign.png"))));
  const auto object = load("night.x", "Day\\Board.x\r\n", {{"black_is_clear", false}});
  expect_board(object);
  EXPECT_EQ(object->material(0).texture.source(), "/objects/day/sign.png");
  EXPECT_TRUE(object->material(0).texture.parameters().empty());
  expect_message(load("night.x", "gone.x"), "it stands for the model 'gone.x', which is not found");
  expect_message(load("night.x", "night.x"), "leads back to itself");
}

TEST_F(DirectX, ACompressedOrBinaryFileMayNameItsTextureInACodePage) {
  write_texture("/objects/\u8868\u793A.png");
  write_texture("/objects/\u0434\u043E\u043C.png");
  const auto source = [&](const std::string& name, const Parameters& parameters) {
    const auto block = [](const std::string& type, const std::string& body) {
      return little(2, {1}) + little(4, {std::ssize(type)}) + type + little(2, {10}) + body + little(2, {11});
    };
    const std::string padding(6, '\0');
    const std::string picture = block("TextureFilename", little(2, {2}) + little(4, {std::ssize(name)}) + name);
    const std::string list = block(
        "MeshMaterialList", little(2, {6}) + little(4, {3, 1, 1, 0}) +
                                block("Material", little(2, {7}) + little(4, {4}) + reals({1, 1, 1, 1}) + picture));
    const Object binary = *load("a.x", "xof 0303bin 0032" + binary_board() + padding + list, parameters);
    const Object packed = *load("b.x", "xof 0303tzip0032" + zipped(board(painted(name))), parameters);
    EXPECT_EQ(binary.material(0).texture.source(), packed.material(0).texture.source());
    return std::string(binary.material(0).texture.source());
  };
  EXPECT_EQ(source("\x95\x5C\x8E\xA6.png", {}), "/objects/\u8868\u793A.png");
  EXPECT_EQ(source(".\\\x95\x5C\x8E\xA6.png", {{"encoding", "shift_jis"}}), "/objects/\u8868\u793A.png");
  EXPECT_EQ(source("\xE4\xEE\xEC.png", {{"encoding", "1251"}}), "/objects/\u0434\u043E\u043C.png");
}

TEST_F(DirectX, MistakesThatSimulatorsForgiveAreForgiven) {
  expect_board(load_x(replaced(board(), "0,1,2,3", "0,1,2,3,0")));
  expect_board(load_x(replaced(board(), "1;\n4;0,1,2,3;;", "5; 4;0,1,2,3; 0;")));
  expect_board(load_x(board(painted("") + "FVFData { 258; 2; 0,0; }")));
  expect_board(load_x(board("MeshMaterialList { 1; 1; 0; { } }")));
  const std::string red = "Material { 1;0;0;1; 5; }";
  for (const std::string& body :
       {board("MeshMaterialList { 2; 1; 0;; " + red + " }"), board("MeshMaterialList { 1; 1; 0; } " + red),
        board() + "MeshMaterialList { 1; 1; 0; " + red + " }",
        "Material paint 1 { 0;0;1;1; } Material paint 2 { 1;0;0;1; }" +
            board("MeshMaterialList { 1; 1; 0; {paint 2} }"),
        "Material a { 1;0;0;1; }" + board("MeshMaterialList { 1; 1; 0; {a} }") + "Material a { 0;0;1;1; }"}) {
    const auto object = load_x(body);
    expect_board(object);
    EXPECT_EQ(object->material(0).color, (Color{1, 0, 0, 1})) << body;
  }
  const auto tinted = load_x(board("MeshVertexColors { 2; 9; 1;0;0;1;; 1; 0;1;0;1;; }"));
  expect_message(tinted, "warning: a colour in this list is for no vertex");
  EXPECT_EQ(tinted->mesh().colors()[1], (Color{0, 1, 0, 1}));
}

TEST_F(DirectX, ADirectXFileWithNoFacesIsAnEmptyObject) {
  for (const char* body : {"", "Header { 1; 0; 1; }", "Mesh { 0; 0; }", "Mesh { 1; 0;0;0;; 0; }"}) {
    const auto object = load_x(body);
    ASSERT_EQ(messages(object), "") << body;
    EXPECT_TRUE(object->mesh().triangles().empty());
  }
}

TEST_F(DirectX, AFaultInAMeshsLooksIsReportedAndTheMeshLoads) {
  for (const auto& [parts, message] :
       {std::pair<std::string, std::string>{painted("gone.png"), "the texture 'gone.png' is not found"},
        {"MeshNormals { 1; 0;0;1;; 1; 4;0,0,0,1;; }", "board.x:10: warning: face 0 uses none of the 1 normals"},
        {"MeshMaterialList { 1; 1; 0;; { gone } }", "board.x:10: error: there is no material 'gone'"}}) {
    const auto object = load_x(board(parts));
    expect_message(object, message);
    EXPECT_EQ(object->mesh().triangles().size(), 2U);
  }
}

TEST_F(DirectX, BadDirectXFilesAreRefusedWithPlaceAndCause) {
  expect_message(load_x("\nMesh { 4000000000; 0;0;0;; }"), "board.x:3: error: this block ends before all its vertices");
  expect_message(load_x("Mesh { 1; 0;0;0;; 1; 3;0,0,1;; }"), "face 0 uses none of the 1 vertices");
  expect_message(load_x("Mesh { 1;\n0;zero;0;; 0; }"), "board.x:3: error: 'zero' is not a number");
  expect_message(load_x(board().substr(0, 20)), "board.x:2: error: this block is never closed");
  expect_message(load_x(std::string(100'000, '{')), "limits.depth");
  expect_message(load("a.x", "xof 0303bzip0032" + little(4, {0xFFFFFFFF})), "limits.file_bytes");
  expect_message(load("a.x", "not a model"), "xof");
  host.configure({.limits = {.vertices = 3}});
  expect_message(load_x(board()), "limits.vertices");
}

TEST_F(DirectX, BlocksThatCostFarMoreThanTheirTextAreBounded) {
  const auto repeated = [](const std::string& text, int times) {
    std::string all;
    for (int i = 0; i < times; ++i) all += text;
    return all;
  };
  const std::string list = "MeshMaterialList { 1; 1; 0; { } }";
  expect_board(load_x(board(repeated(list, 100))));
  expect_message(load_x(board(repeated(list, 101))), "over 100 lists");
  expect_message(load_x(repeated("a {" + repeated("{}", 999) + "}", 1001)), "over 1000000 blocks");
}

TEST_F(DirectX, DecimalCommasAreNamedAndNeverMisread) {
  expect_message(load_x("Mesh { 3; 0,5;0,0;0,0;, 1,5;0,0;0,0;, 0,0;1,5;0,0;; 1; 3;0,1,2;; }"), "decimal commas");
  expect_message(load_x(board("MeshTextureCoords { 4; 0,5;0;, 1;0;, 1;1;, 0;1;; }")), "decimal commas");
  expect_board(load_x(board("MeshTextureCoords { 4; 0,0; 1,0; 1,1; 0,1;; }")));
}

TEST_F(DirectX, DamagedDirectXFilesAreSurvived) {
  for (const std::string& file : {text_x(board(painted("a"))), "xof 0303bin 0032" + binary_board(),
                                  "xof 0303bzip0032" + zipped(binary_board())}) {
    std::vector<std::string> copies = with_each_byte_damaged(file);
    for (std::size_t size = 0; size < file.size(); ++size) copies.push_back(file.substr(0, size));
    for (const std::string& damaged : copies) {
      const auto object = load("board.x", damaged);
      EXPECT_TRUE(object || messages(object).find("board.x") != std::string::npos) << messages(object);
      EXPECT_EQ(messages(object).find("exception"), std::string::npos) << messages(object);
    }
  }
}

using ModelsCorpus = CorpusTest;

TEST_F(ModelsCorpus, EveryDirectXObjectLoadsAndItsFrontsAgreeWithItsNormals) {
  TestHost host({.files = native_file_system()});
  int files = 0;
  double agreement = 0;
  double area = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(corpus("bve/content"))) {
    if (!has_extension(entry.path().string(), "x")) continue;
    ++files;
    const auto object = host.load<Object>(entry.path().string());
    ASSERT_TRUE(object) << messages(object);
    const Mesh mesh = object->mesh();
    EXPECT_FALSE(mesh.triangles().empty()) << entry.path();
    for (const Triangle& triangle : mesh.triangles()) {
      const auto point = [&](std::size_t i) { return to_double(mesh.positions()[triangle[i]]); };
      const Vec3d front = cross(point(1) - point(0), point(2) - point(0));
      agreement += dot(front, normal_at(mesh, static_cast<std::size_t>(&triangle - mesh.triangles().data())));
      area += length(front);
    }
  }
  EXPECT_EQ(files, 49);
  EXPECT_GT(agreement / area, 0.99);
}

}  // namespace
}  // namespace wayside::testing
