// OBJ with its materials.
#include "models_test.hpp"
#include "support/corpus.hpp"

namespace wayside::testing {
namespace {

TEST_F(Models, AnObjFindsItsMaterialsThroughTheHost) {
  write_texture("/objects/sign.png");
  host.write("/objects/PAINTS.MTL", "newmtl paint\nKd 1 0.5 0\nd 0.25\nmap_Kd sign.png\n");
  const auto object = load("board.obj", obj_board());
  expect_board(object);
  EXPECT_EQ(uv_at(object->mesh(), {0, 3, -5}), (Vec2f{0, 0}));
  EXPECT_EQ(object->material(0).color, (Color{1, 0.5F, 0, 0.25F}));
  EXPECT_EQ(object->material(0).texture.source(), "/objects/sign.png");
  EXPECT_TRUE(object->material(0).texture.parameters().empty());
}

TEST_F(Models, ObjTextMayHaveAByteOrderMarkAndAnyLineEnds) {
  expect_board(load("a.obj", "\xEF\xBB\xBFv 0 0 -5\rv 2 0 -5\r\n  v 2 3 -5\nv 0 3 -5\rf 1 2 3 4"));
}

TEST_F(Models, AMissingCompanionIsReportedAndRealFilesAreOutOfReach) {
  const ScratchFolder folder;
  std::ofstream(folder / "paints.mtl") << "newmtl paint\nKd 1 0 0\n";
  const auto object = load("board.obj", obj_board().insert(7, folder / ""));
  expect_message(object, "the file 'paints.mtl', which the model needs, is not found");
  EXPECT_NE(object->material(0).color, (Color{1, 0, 0, 1}));
}

std::string obj_corners() { return "v 0 0 -5\nv 2 0 -5\nv 2 3 -5\nv 0 3 -5\n"; }

TEST_F(Models, ObjNumbersAndKeywordsMayBeSpeltAsPeopleDo) {
  expect_board(load("a.obj", utf16(obj_corners() + "f 1 2 3 4\n")));
  expect_board(load("a.obj", "V .0 0 -5 # 1\n\nv 2,0 0 -5,0\nv 2, 3, -5\nv\t0 3 \\\n-.5e1 1\nF 01 +2 -2 -1 # 9\n"));
  expect_board(load("a.obj", "f 1 2 3 4\n" + obj_corners()));
  const Object tinted = *load("a.obj", "v 0 0 0\nv 1 0 0 0 1 0 1\nv 0 1 0\nf 1 2 3\n");
  const auto colors = tinted.mesh().colors();
  EXPECT_EQ(std::vector(colors.begin(), colors.end()), (std::vector<Color>{{1, 1, 1, 1}, {0, 1, 0, 1}, {1, 1, 1, 1}}));
}

TEST_F(Models, AConcaveObjFaceIsCutWithinItsOutline) {
  const Mesh mesh = load("a.obj", "v 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 3 0\nf 1 2 3 4\n")->mesh();
  for (const Triangle& triangle : mesh.triangles()) {
    const auto point = [&](std::size_t i) { return to_double(mesh.positions()[triangle[i]]); };
    EXPECT_EQ(cross(point(1) - point(0), point(2) - point(0)).z, 4);
  }
}

TEST_F(Models, AFaultInAnObjIsNamedWithItsLine) {
  expect_message(load("a.obj", obj_corners() + "v 1 2"), "a.obj:5: error: this line has too few numbers");
  expect_message(load("a.obj", obj_corners()), "it has no faces; it may be cut off");
  expect_message(load("a.obj", obj_corners() + "f 1 2 3\nf 1 3"), "a.obj:6: error: this face has fewer than three");
  expect_message(load("a.obj", obj_corners() + "f 1 2 5"), "a.obj:5: error: a corner of this face uses none of the 4");
  expect_message(load("a.obj", obj_corners() + "f 1 2 x"), "a.obj:5: error: a corner of this face uses none of the 4");
  expect_message(load("a.obj", "v 1 two 3"), "a.obj:1: error: 'two' is not a number");
  const auto object = load("a.obj", obj_corners() + "vn 0 0 1\nf 1/1/1 2/1/1 3/1/1 4/1/1");
  expect_message(object, "a.obj:6: error: a corner of this face uses none of the 0 texture coordinates");
  EXPECT_EQ(vector_area(object->mesh()), (Vec3d{0, 0, 6}));

  std::string face = "f";
  for (int i = 0; i < 1025; ++i) face += " 1 2 3 4";
  expect_message(load("a.obj", obj_corners() + face), "a face has 4100 corners");
  host.configure({.limits = {.vertices = 5}});
  expect_message(load("a.obj", obj_corners() + face), "limits.vertices");
}

TEST_F(Models, MaterialLibrariesMayBeSeveralLateAndSavedInAnyWay) {
  write_texture("/objects/paints/old sign.png");
  host.write("/objects/paints/a.mtl", utf16("map_Kd early.png\nNEWMTL paint\n KD 0,5\nTr 0.75\n"
                                            "map_kd -s 1 1 -clamp on old sign.png\n"));
  host.write("/objects/b.mtl", "newmtl other\rKd 1 0 0\r");
  const auto object = load("a.obj", obj_corners() + "usemtl paint\nf 1 2 3 4\nmtllib paints/a.mtl b.mtl\n");
  expect_board(object);
  EXPECT_EQ(object->material(0).color, (Color{0.5F, 0.5F, 0.5F, 0.25F}));
  EXPECT_EQ(object->material(0).texture.source(), "/objects/paints/old sign.png");
  EXPECT_EQ(object->material(0).wrap_u, Wrap::clamp);

  host.write("/objects/paints.mtl", "newmtl other\nKd red\n");
  expect_message(load("a.obj", obj_board()), "paints.mtl:2: error: 'red' is no value for 'kd'");
  expect_message(load("a.obj", obj_board()), "a.obj:2: error: there is no material 'paint'");
  expect_damage_is_survived("a.obj", obj_board(), 0);
}

TEST_F(Models, AFaultyObjLineCostsOnlyItself) {
  const auto object = load("a.obj", replaced(obj_corners(), "v 0 0", "v 0 zero") + "f 1 2 9\nf 1 2 3 4\n");
  expect_message(object, "a.obj:1: error: 'zero' is not a number");
  expect_message(object, "a.obj:5: error: a corner of this face uses none of the 4 vertices");
  EXPECT_EQ(vector_area(object->mesh()), (Vec3d{0, 0, 6}));
  EXPECT_TRUE(load("nothing.obj", "# No object\no empty\n")->mesh().triangles().empty());
}

TEST_F(Models, AnObjCornerMayGiveZeroForNoneOrItsNormalSecond) {
  expect_board(load("a.obj", obj_corners() + "vt 0 0\nf 1/1/0 2/1/0 3/0/0 4//\n"));
  const auto object = load("a.obj", obj_corners() + "vn 0 3 4\nf 1/1 2/1 3/1 4/1\n");
  expect_board(object);
  EXPECT_EQ(object->mesh().normals()[3], (Vec3f{0, 0.6F, 0.8F}));
}

TEST_F(Models, AnObjRemarkMayGiveTheUnit) {
  const std::string board = "v 0 0 -500\nv 200 0 -500\nv 200 300 -500\nv 0 300 -500\nf 1 2 3 4\n";
  expect_board(load("a.obj", "# File units = Centimeters\n" + board));
  expect_message(load("a.obj", "# File units = cubits\n" + board), "a.obj:1: warning: 'cubits' is no known unit");
}

TEST_F(Models, ObjMaterialsAreForgivenAsInTheSimulator) {
  write_texture("/objects/sign.png");
  host.write("/objects/paints.mtl",
             "newmtl PAINT # of the board\nKd 0.5 0 # blue is missing\nmap_Ka C:\\Work\\sign.png # old\n");
  const auto object = load("a.obj", "g first\n" + replaced(obj_board(), ".mtl", ".mtl # beside it"));
  expect_board(object);
  EXPECT_EQ(object->material(0).color, (Color{0.5F, 0, 1, 1}));
  EXPECT_EQ(object->material(0).texture.source(), "/objects/sign.png");
  EXPECT_TRUE(object->material(0).two_sided);
}

TEST_F(Models, AnObjTextureMayBeScaledAndMovedAndABlackSurfaceMayShine) {
  write_texture("/objects/sign.png");
  host.write("/objects/paints.mtl", "newmtl paint\nKd 0 1 0\nKe 0.5 0.5 0\nmap_Kd -o 0.5 -s 2 3 sign.png\n");
  const auto object = load("a.obj", obj_board());
  expect_board(object);
  EXPECT_EQ(uv_at(object->mesh(), {2, 3, -5}), (Vec2f{2.5F, -2}));
  EXPECT_EQ(object->material(0).color, (Color{0.5F, 1, 0, 1}));
  EXPECT_EQ(object->material(0).emissive, (Color{1, 0.5F, 0}));
}

TEST_F(Models, AnObjFaceMayHaveHundredsOfCornersAndTeeth) {
  // A comb: a strip 300 long and 1 high, under 150 teeth that are 2 wide and 4 high.
  std::string file = "v 0 0 0\nv 300 0 0\n";
  for (int x = 300; x >= 0; --x) file += "v " + std::to_string(x) + (x % 2 == 0 ? " 1 0\n" : " 5 0\n");
  file += "f";
  for (int i = 1; i <= 303; ++i) file += " " + std::to_string(i);
  const Mesh mesh = load("a.obj", file)->mesh();
  double area = 0;
  for (const Triangle& triangle : mesh.triangles()) {
    const auto point = [&](std::size_t i) { return to_double(mesh.positions()[triangle[i]]); };
    area += length(cross(point(1) - point(0), point(2) - point(0))) / 2;
  }
  EXPECT_EQ(area, 300 + 150 * 4);
}

TEST_F(Models, AnObjFaceMayTouchItselfToHaveAHoleOrWindAsAThinBand) {
  const auto area_of = [&](const std::string& file) {
    const Mesh mesh = load("a.obj", file)->mesh();
    double area = 0;
    for (const Triangle& triangle : mesh.triangles()) {
      const auto point = [&](std::size_t i) { return to_double(mesh.positions()[triangle[i]]); };
      area += length(cross(point(1) - point(0), point(2) - point(0))) / 2;
    }
    return area;
  };
  EXPECT_EQ(area_of("v 0 0 0\nv 4 0 0\nv 4 4 0\nv 0 4 0\nv 1 1 0\nv 1 3 0\nv 3 3 0\nv 3 1 0\nf 1 2 3 4 1 5 6 7 8 5"),
            12);

  // A band 1 high along a parabola has ears only at its two ends.
  std::string vertices;
  std::string face = "f";
  for (int i = 0; i < 2000; ++i) {
    const int x = i < 1000 ? i : 1999 - i;
    vertices += "v " + std::to_string(x) + " " + std::to_string(2 * x * x + i / 1000) + " 0\n";
    face += " " + std::to_string(i + 1);
  }
  EXPECT_EQ(area_of(vertices + face), 999);
}

}  // namespace
}  // namespace wayside::testing
