#include <numbers>

#include <wayside/texture.hpp>

#include "support/bve_objects.hpp"

namespace wayside::testing {
namespace {

using namespace std::string_literals;

// Clockwise from openBVE's -z, which is Wayside's +z.
constexpr const char* triangle =
    "CreateMeshBuilder\nAddVertex,0,0,0\nAddVertex,0,2,0\nAddVertex,3,0,0\nAddFace,0,1,2\n";

class BveObject : public ::testing::Test {
 protected:
  Object load(const std::string& text, const std::string& name = "/o/a.csv", const Parameters& parameters = {}) {
    host.write(name, text);
    const auto object = host.load<Object>({.source = name, .parameters = parameters, .plugin = "bve-object"});
    said = messages(object);
    problems = problem_lines(object);
    return object ? *object : Object();
  }
  Object with_triangle(const std::string& more) { return load(triangle + more); }
  Object strictly(const std::string& text, const std::string& name = "/o/a.csv") {
    return load(text, name, {{"compatibility", false}});
  }
  static Vec3d vertex(const Object& object, std::size_t number) {
    const Mesh mesh = object.mesh();
    return number < mesh.positions().size() ? to_double(mesh.positions()[number]) : Vec3d{1e9, 1e9, 1e9};
  }
  static std::size_t triangles(const Object& object) { return object.mesh().triangles().size(); }

  TestHost host;
  std::string said;
  std::string problems;
};

TEST_F(BveObject, AClockwiseFaceKeepsItsFrontInRightHandedSpace) {
  const Object object = with_triangle("Translate,0,0,5");
  EXPECT_EQ(said, "");
  EXPECT_TRUE(is_near(vertex(object, 2), {3, 0, -5}));
  EXPECT_TRUE(is_near(sides_of(object).vector_area, {0, 0, 3}));
  EXPECT_EQ(object.mesh().surfaces()[0].shading, Shading::flat);
}

TEST_F(BveObject, BothSpellingsGiveTheSameObject) {
  const Object csv = with_triangle("SetColor,1,2,3\nGenerateNormals\nSetTextureCoordinates,1,0.5,1");
  const Object b3d = load(
      "[meshbuilder]\rVertex 0,0,0\rvertex\t0, 2, 0\rVERTEX 3\rFace 0,1,2\rColor 1,2,3\r[Texture]\rCoordinates 1,.5,1",
      "/o/a.B3D");
  EXPECT_EQ(said, "");
  EXPECT_EQ(digest(csv), digest(b3d));
}

TEST_F(BveObject, TheOtherSpellingWorksWithAWarning) {
  EXPECT_EQ(triangles(with_triangle("Face,2,1,0")), 2U);
  EXPECT_EQ(said, "/o/a.csv:6: warning: Face is spelt AddFace in a CSV file\n");
}

TEST_F(BveObject, VerticesStayInFileOrderAndBuildersWithoutFacesAddNone) {
  const Object object = load("CreateMeshBuilder\nAddVertex,9\n"s + triangle + "AddVertex,7\n" + triangle);
  EXPECT_EQ(object.mesh().positions().size(), 7U);
  EXPECT_TRUE(is_near(vertex(object, 3), {7, 0, 0}));
  EXPECT_EQ(object.mesh().triangles()[1], (Triangle{4, 6, 5}));
  EXPECT_EQ(object.material_count(), 1U);
}

TEST_F(BveObject, NumbersAreLooseAndEmptyOnesTakeTheDefault) {
  const Object object = with_triangle("Scale, ,2,,,\nTranslate,- 4m,1 2,1.2.3\nTranslate,1e1,0.1234567890123456789");
  EXPECT_EQ(said, "");
  EXPECT_TRUE(is_near(vertex(object, 1), {6, 16.123457, -1.2}));
}

TEST_F(BveObject, CommentsOfAllThreeSortsAreSkipped) {
  host.write("/o/t/a.bmp", "");
  const Object object = with_triangle(
      "; /* not open\n// see a.bmp\nTranslate,1 /* a;b */,2 // c\n/* Cube,1\nCube,1 */ Translate,1\n"
      "LoadTexture,t//a.bmp // was b.bmp");
  EXPECT_EQ(said, "");
  EXPECT_EQ(triangles(object), 1U);
  EXPECT_TRUE(is_near(vertex(object, 0), {2, 2, 0}));
  EXPECT_EQ(object.material(0).texture.source(), "/o/t/a.bmp");
}

TEST_F(BveObject, QuotesFromASpreadsheetAreIgnored) {
  EXPECT_TRUE(is_near(vertex(with_triangle("\"; a, b\",,\n\"Translate\",\"1\",\"2\",\"\",\"\""), 0), {1, 2, 0}));
  EXPECT_EQ(said, "");
}

TEST_F(BveObject, ArgumentsAfterSemicolonsAreNotDroppedSilently) {
  with_triangle("Translate;1;2\nGenerateNormals;2nd wall");
  EXPECT_EQ(said, "/o/a.csv:6: warning: Translate: a semicolon starts a comment; separate arguments with commas\n");
}

TEST_F(BveObject, DecimalCommasAndTabsAreNamedAsTheCause) {
  const Object object = with_triangle("Translate,\"0,5\",2\nTranslate;0,5;2\nTranslate\t1\t2");
  EXPECT_TRUE(is_near(vertex(object, 0), {0, 2, 0}));
  EXPECT_TRUE(
      mentions(said, ":6: error: Translate: '0,5' is not a number; the default is used. Decimals need a point"));
  EXPECT_TRUE(mentions(said, ":7: warning: Translate: a semicolon starts a comment"));
  EXPECT_TRUE(mentions(said, ":8: error: in a CSV file a comma must follow Translate, not a tab"));
}

TEST_F(BveObject, ANameBetweenQuotesMayHoldAComma) {
  host.write("/o/red, old.bmp", "");
  EXPECT_EQ(with_triangle("LoadTexture,\"red, old.bmp\",").material(0).texture.source(), "/o/red, old.bmp");
}

TEST_F(BveObject, EachBadLineIsReportedAndTheLoadGoesOn) {
  const Object object = with_triangle(
      "AddFace,0,1,9\nAddFace,0,1\nAddFace,0,,2\nAddFace,0,1,-2\nSpin,1\nTranslate,x\nScale,0\nSetColor,300\n"
      "LoadTexture,gone.bmp\nTranslate,1,2,3,4\nSetTextureCoordinates,3\nSetWrapMode,Round\nTranslate,1e300\n"
      "SetText,Exit\nSetFont,Arial\n,1,2\nAddFace,2,1,0\n/*");
  EXPECT_EQ(problems, "E6 E7 E8 E9 E10 E11 E12 E13 E14 W15 E16 E17 E18 W19 E21 W23 ");
  EXPECT_TRUE(
      mentions(said, "/o/a.csv:6: error: AddFace: it uses vertex 9, but this mesh has 3 (0 to 2); face skipped"));
  EXPECT_EQ(triangles(object), 2U);
}

TEST_F(BveObject, AFloodOfErrorsIsCutShort) {
  std::string text;
  for (int i = 0; i < 600; ++i) text += "nonsense\n";
  load(text);
  EXPECT_TRUE(mentions(said, "100 more problems are not listed"));
}

TEST_F(BveObject, ACommaAfterAB3dCommandIsAnEmptyArgumentOrStrictlyDropsThemAll) {
  const std::string text = "[MeshBuilder]\nCube 1\nTranslate, 5, 6";
  EXPECT_TRUE(is_near(strictly(text, "/o/a.b3d").mesh().bounds().center(), {}));
  EXPECT_EQ(problems, "E3 ");
  EXPECT_TRUE(is_near(load(text, "/o/a.b3d").mesh().bounds().center(), {0, 5, -6}));
  EXPECT_EQ(problems, "");
}

TEST_F(BveObject, ACubeIsClosedAndNumberedAsDocumented) {
  const Object cube = load("Cube,1,2,3");
  EXPECT_EQ(problems, "W1 ");
  EXPECT_NEAR(sides_of(cube).volume, 2 * 4 * 6, 1e-9);
  EXPECT_TRUE(is_near(vertex(cube, 1), {1, -2, 3}));
  EXPECT_TRUE(is_near(vertex(cube, 7), {-1, 2, -3}));
}

TEST_F(BveObject, ACylinderHasSmoothSidesAndFlatCapsWhereItsRadiusIsPositive) {
  const Object closed = load("CreateMeshBuilder\nCylinder,6,1,1,2");
  EXPECT_NEAR(sides_of(closed).volume, 2 * 1.5 * std::numbers::sqrt3, 1e-5);
  ASSERT_EQ(closed.mesh().surfaces().size(), 2U);
  EXPECT_EQ(closed.mesh().surfaces()[0], (Surface{0, 12, 0, Shading::smooth}));
  EXPECT_EQ(closed.mesh().surfaces()[1], (Surface{12, 8, 0, Shading::flat}));

  const Object cone = strictly("CreateMeshBuilder\nCylinder,1,0,-3,4");
  EXPECT_EQ(problems, "E2 ");
  EXPECT_EQ(triangles(cone), 16U);
  EXPECT_TRUE(is_near(to_double(cone.mesh().normals()[0]), {0.8, 0.6, 0}));
  EXPECT_EQ(triangles(with_triangle("Cylinder,1,1,1,4")), 1U);
  EXPECT_EQ(problems, "E6 ");
}

TEST_F(BveObject, RotationAndShearFollowTheirFormulas) {
  EXPECT_TRUE(is_near(vertex(with_triangle("Rotate,0,1,0,90"), 2), {0, 0, 3}));
  EXPECT_TRUE(is_near(vertex(with_triangle("Rotate,0,0,0,90"), 1), {0, 0, -2}));
  EXPECT_TRUE(is_near(vertex(with_triangle("Shear,0,5,0,7,0,0,0.5"), 1), {1, 2, 0}));
}

TEST_F(BveObject, MirroringKeepsFrontsOutside) {
  for (const char* command : {"Scale,-1", "Scale,-1,-1", "Mirror,0,0,1", "Mirror,1,1,0", "MirrorAll,1,1,1"}) {
    EXPECT_NEAR(sides_of(load("CreateMeshBuilder\nCube,1\n"s + command)).volume, 8, 1e-9) << command;
  }
}

TEST_F(BveObject, NormalsStaySquareToTheSurfaceAndMirrorByTheirOwnFlags) {
  const std::string face = "CreateMeshBuilder\nAddVertex,0,0,0,2,2,0\nAddVertex\nAddVertex\nAddFace,0,1,2\n";
  const auto normal = [&](const char* more) { return to_double(load(face + more).mesh().normals()[0]); };
  EXPECT_TRUE(is_near(normal("Scale,4,3,1"), {0.6, 0.8, 0}));
  EXPECT_TRUE(is_near(normal("Mirror,1"), unit(Vec3d{-1, 1, 0})));
  EXPECT_TRUE(is_near(normal("Mirror,1,0,0,0,1,0"), unit(Vec3d{1, -1, 0})));
}

TEST_F(BveObject, AllReachesEarlierBuildersButNotLaterOnes) {
  const Object object =
      load(triangle + (triangle + "Translate,1\nTranslateAll,0,5\nSetColorAll,255,0,0\n"s) + triangle);
  EXPECT_TRUE(is_near(vertex(object, 0), {0, 5, 0}));
  EXPECT_TRUE(is_near(vertex(object, 3), {1, 5, 0}));
  EXPECT_TRUE(is_near(vertex(object, 6), {0, 0, 0}));
  EXPECT_EQ(object.mesh().surfaces()[0].count, 2U);
  EXPECT_EQ(object.material(0).color, (Color{1, 0, 0, 1}));
  EXPECT_EQ(object.material(1).color, (Color{1, 1, 1, 1}));
}

TEST_F(BveObject, ColourReachesEarlierFacesButTextureAndBlendCoverTheBuilder) {
  for (const char* name : {"/o/day.png", "/o/night.png", "/o/light.png"}) host.write(name, "");
  const Object object = with_triangle(
      "SetEmissiveColor,0,255\nSetBlendMode,Glow,80,DivideExponent2\nLoadTexture,DAY.png,night.png\nAddFace2,2,1,0\n"
      "SetDecalTransparentColor,0,0,255\nEnableCrossFading,True\nLoadLightMap,light.png\n"
      "SetTextureCoordinates,1,2,1,0.25,0.5");
  EXPECT_EQ(said, "");
  ASSERT_EQ(object.material_count(), 2U);
  const Material later = object.material(1);
  EXPECT_EQ(object.material(0).emissive, (Color{0, 1, 0}));
  EXPECT_EQ(later.emissive, Color());
  EXPECT_TRUE(later.two_sided && later.cross_fade);
  EXPECT_EQ(later.blend, Blend::additive);
  EXPECT_EQ(later.glow, (Glow{80, 2}));
  EXPECT_EQ(later.texture, object.material(0).texture);
  EXPECT_EQ(later.night_texture.parameters(), (Parameters{{"color_key", Numbers{{0, 0, 255}}}}));
  EXPECT_EQ(later.light_map.source(), "/o/light.png");
  EXPECT_EQ(object.mesh().light_uvs()[1], (Vec2f{0.25F, 0.5F}));
  EXPECT_EQ(std::pair(later.wrap_u, later.wrap_v), std::pair(Wrap::repeat, Wrap::clamp));
}

TEST_F(BveObject, AWrapModeOverridesTheCoordinates) {
  host.write("/o/t.png", "");
  const Material material =
      with_triangle("LoadTexture,t.png\nSetTextureCoordinates,0,5,0\nSetWrapMode,ClampRepeat").material(0);
  EXPECT_EQ(std::pair(material.wrap_u, material.wrap_v), std::pair(Wrap::clamp, Wrap::repeat));
}

TEST_F(BveObject, CompatibilityForgivesWhatOlderSimulatorsDid) {
  host.write("/o/t.bmp", "");
  const Object object = load(
      "CreateMeshBuilder,,CreateMeshBuilder\nCube,1,,,AddVertex,1\nSetDecalTransparentColor,1,2,3,AddVertex\n"
      ",,AddVertex\n,AddFace2,,1,2\n,AddFace2,2,1,0\n,SetColor,0,0,0,0\n,LoadTexture,t.bmp\n"
      ",SetDecalTransparentColor");
  EXPECT_EQ(said, "");
  EXPECT_EQ(triangles(object), 13U);
  const Material second = object.material(1);
  EXPECT_EQ(second.color, (Color{0, 0, 0, 1}));
  EXPECT_EQ(second.texture.parameters(),
            (Parameters{{"color_key", Numbers{{1, 2, 3}}}, {"color_key_match", "nearest"}}));
}

TEST_F(BveObject, OnlyABitmapsKeyTakesTheNearestEntryAndNotWhenStrict) {
  for (const char* name : {"/o/t.BMP", "/o/t.png"}) host.write(name, "");
  const auto match = [](const Object& object) {
    return std::string(object.material(0).texture.parameters().text("color_key_match", "exact"));
  };
  const std::string keyed = triangle + "SetDecalTransparentColor,0,0,255\nLoadTexture,"s;
  EXPECT_EQ(match(load(keyed + "t.BMP")), "nearest");
  EXPECT_EQ(match(load(keyed + "t.png")), "exact");
  EXPECT_EQ(match(strictly(keyed + "t.BMP")), "exact");
  EXPECT_EQ(match(load(keyed + "t.BMP", "/o/a.csv", {{"color_key_match", "exact"}})), "exact");
}

TEST_F(BveObject, AFaceEndsAtItsFirstCellThatIsNoNumberAndOIsZero) {
  const std::string text = triangle + "AddFace,2,1,0,,,1\nAddFace,2,1,0,roof\nAddFace,1,O,2\nAddFace,x,2,1"s;
  const Mesh mesh = load(text).mesh();
  EXPECT_EQ(problems, "W6 W7 W8 W9 ");
  EXPECT_EQ(std::vector(mesh.triangles().begin(), mesh.triangles().end()),
            (std::vector<Triangle>{{0, 2, 1}, {2, 0, 1}, {2, 0, 1}, {1, 2, 0}, {0, 1, 2}}));
  EXPECT_EQ(triangles(strictly(text)), 1U);
  EXPECT_EQ(problems, "E6 E7 E8 E9 ");
}

TEST_F(BveObject, ModesMayBeNumbersOrTheirLongerNames) {
  host.write("/o/t.png", "");
  const Material material =
      with_triangle("LoadTexture,t.png\nSetBlendMode,1,50,1\nSetWrapMode,2\nDisableShadowCasting,1").material(0);
  EXPECT_EQ(said, "");
  EXPECT_EQ(material.blend, Blend::additive);
  EXPECT_EQ(material.glow, (Glow{50, 2}));
  EXPECT_EQ(std::pair(material.wrap_u, material.wrap_v), std::pair(Wrap::repeat, Wrap::clamp));
  EXPECT_EQ(with_triangle("SetBlendMode,0,50,DivisionExponent4").material(0).glow, (Glow{50, 4}));
  EXPECT_EQ(with_triangle("SetBlendMode,Additive,50,None").material(0).glow, Glow());
  EXPECT_EQ(said, "");
}

TEST_F(BveObject, TextStraightAfterABracketedCommandMeansNothing) {
  EXPECT_EQ(triangles(load("[[MeshBuilder]]roof\nCube 1", "/o/a.b3d")), 12U);
  EXPECT_EQ(said, "");
}

TEST_F(BveObject, AnImageIsFoundWithoutTheFoldersThatOldAddOnsNameWrongly) {
  host.write("/o/t.bmp", "");
  EXPECT_EQ(with_triangle("LoadTexture,Swiss1/t.bmp").material(0).texture.source(), "/o/t.bmp");
  EXPECT_FALSE(with_triangle("LoadTexture,other/t.bmp").material(0).texture);
  EXPECT_FALSE(strictly(triangle + "LoadTexture,U5/t.bmp"s).material(0).texture);
}

TEST_F(BveObject, AShiftJisNameIsDecodedBeforeItIsSplit) {
  host.write("/o/\u8868.bmp", "");
  EXPECT_EQ(with_triangle("LoadTexture,\x95\x5C.bmp").material(0).texture.source(), "/o/\u8868.bmp");
}

TEST_F(BveObject, AnEnormousCylinderFailsAtItsLineBeforeAllocating) {
  EXPECT_FALSE(with_triangle("Cylinder,2000000000,1,1"));
  EXPECT_TRUE(mentions(said, "/o/a.csv:6: error: 4000000003 vertices are over the limit"));
}

TEST_F(BveObject, CylindersThatAreTooManyTogetherFailBeforeTheFirstIsMade) {
  EXPECT_FALSE(with_triangle("Cylinder,20000000\nCreateMeshBuilder\nCylinder,20000000"));
  EXPECT_TRUE(mentions(said, "/o/a.csv:8: error: 80000003 vertices are over the limit"));
}

TEST_F(BveObject, EndlessTransformsFailAtTheLineThatIsOneTooMany) {
  std::string text = "CreateMeshBuilder\nCylinder,12500\n";  // 25,000 vertices, and at most 75,000 corners.
  for (int i = 0; i < 6000; ++i) text += "Translate,1\n";
  EXPECT_FALSE(load(text));
  EXPECT_TRUE(
      mentions(said, "/o/a.csv:5003: error: the transforms and colours up to here go over more than 500000000"));
}

TEST_F(BveObject, VerticesScaledPastAFloatDoNotFailTheLoad) {
  EXPECT_EQ(triangles(with_triangle("Scale,1e30\nScale,1e30")), 1U);
  EXPECT_TRUE(mentions(said, "1 vertices are scaled out of range"));
}

TEST_F(BveObject, TheProbeIsGenerousOnlyWhenTheKindIsNamed) {
  const auto takes = [&](const std::string& name, const std::string& text, const char* kind) {
    host.write(name, text);
    return static_cast<bool>(
        host.probe({.source = name, .kind = "object", .plugin = "bve-object", .guessing = *kind == '\0'}));
  };
  EXPECT_TRUE(takes("/a.csv", triangle, ""));
  EXPECT_TRUE(takes("/b.csv", "; nothing", "object"));
  EXPECT_FALSE(takes("/b.csv", "; nothing", ""));
  EXPECT_FALSE(takes("/c.csv", "x,y\n1,2", ""));
  EXPECT_FALSE(takes("/d.csv", "With Track\n0, .Curve 0", "object"));
  EXPECT_FALSE(takes("/e.b3d", "BB3D\x10\0\0\0"s, "object"));
}

TEST(BveObjectSample, TheHutsFenceIsKeyedAndItsWallsAreNot) {
  Host host({.user_plugins = false, .configuration = Configuration()});
  const auto hut = host.load<Object>("sdk/samples/hut/hut.b3d");
  ASSERT_EQ(messages(hut), "");
  const auto has_holes = [&](std::size_t material) {
    const auto pixels = host.resolve<Texture>(hut->material(material).texture)->to_pixels8();
    return std::any_of(pixels.begin(), pixels.end(), [](const Pixel8& pixel) { return pixel[3] == 0; });
  };
  EXPECT_FALSE(has_holes(0));
  EXPECT_TRUE(has_holes(hut->material_count() - 1));
}

}  // namespace
}  // namespace wayside::testing
