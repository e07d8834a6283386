// Lines, frames and sweeps.
#include "measures.hpp"

namespace wayside::testing {
namespace {

using ::testing::ElementsAre;

TEST(Lines, ResamplingSpacesPointsEvenlyRoundACorner) {
  const Line line{{0, 0, 0}, {4, 0, 0}, {4, 0, 0}, {4, 0, 8}};
  EXPECT_THAT(*sdk::resample(line, 3.5),
              ElementsAre(Vec3d{}, Vec3d{3, 0, 0}, Vec3d{4, 0, 2}, Vec3d{4, 0, 5}, Vec3d{4, 0, 8}));
  EXPECT_THAT(*sdk::resample(line, 100), ElementsAre(line.front(), line.back()));
  EXPECT_EQ(sdk::resample(Line{{}, {0.1 + 0.2, 0, 0}}, 0.1)->size(), 4U) << "rounding adds no step";
}

TEST(Lines, SubdividingKeepsTheCorners) {
  EXPECT_THAT(*sdk::subdivide(Line{{0, 0, 0}, {4, 0, 0}, {4, 6, 8}}, 5),
              ElementsAre(Vec3d{}, Vec3d{4, 0, 0}, Vec3d{4, 3, 4}, Vec3d{4, 6, 8}));
}

TEST(Lines, ASpacingThatWouldNeverEndIsRefused) {
  const Line line{{}, {1000, 0, 0}};
  EXPECT_EQ(refusal(sdk::resample(line, 0)), "the spacing must be above 0, but is 0");
  EXPECT_THAT(refusal(sdk::subdivide(line, 1e-9)), HasSubstr("over 50,000,000 points on a line of 1000 m"));
  EXPECT_EQ(refusal(sdk::resample(Line{{}}, 1)), "a line needs at least 2 points, but has 1");
}

TEST(Frames, HalveACornerAndAreStretchedAcrossIt) {
  const auto frames = *sdk::frames_along(Line{{0, 0, 0}, {0, 0, -5}, {0, 0, -5}, {5, 0, -5}});
  ASSERT_EQ(frames.size(), 4U);
  EXPECT_EQ(frames[0], Transform());
  EXPECT_LT(length(frames[1].x - Vec3d{1, 0, 1}), 1e-12);
  EXPECT_LT(length(frames[2].x - Vec3d{1, 0, 1}), 1e-12);
  EXPECT_LT(length(frames[3].x - Vec3d{0, 0, 1}), 1e-12);
  EXPECT_NEAR(length(sdk::frames_along(Line{{}, {100, 0, 0}, {0, 0, 1}})->at(1).x), 4, 1e-9) << "a spike is cut short";
}

TEST(Frames, FollowTheTangentsThatAreGiven) {
  const auto frames = *sdk::frames_along(Line{{}, {5, 0, -5}}, Line{{0, 0, -3}, {2, 0, 0}});
  EXPECT_EQ(frames[0], Transform());
  EXPECT_EQ(frames[1], (Transform{{0, 0, 1}, {0, 1, 0}, {-1, 0, 0}, {5, 0, -5}}));
  EXPECT_THAT(refusal(sdk::frames_along(Line{{}, {1, 0, 0}}, Line{{}})), HasSubstr("2 points was given 1 tangents"));
}

TEST(Frames, StayLevelUpAHelix) {
  Line helix;
  for (int i = 0; i < 100; ++i) helix.push_back({10 * std::cos(i / 4.0), i * 0.8, 10 * std::sin(i / 4.0)});
  for (const Transform& frame : *sdk::frames_along(helix)) EXPECT_NEAR(frame.x.y, 0, 1e-9);
}

TEST(Sweep, MitresKeepTheVolumeAndSharpCornersAreShadedAsEdges) {
  // Along, to one side and straight up, with repeated points.
  const Line line{{0, 0, 0}, {0, 0, 0}, {10, 0, 0}, {10, 0, 20}, {10, 0, 20}, {10, 30, 20}, {10, 30, 20}};
  const MeshData mesh = *sdk::sweep(sdk::rectangle(2, 1), line);
  EXPECT_NEAR(volume(mesh), 2 * 60, 1e-4);
  EXPECT_NEAR(area(mesh), 6 * 60 + 2 * 2, 1e-4);
  EXPECT_EQ(mesh.triangles.size(), 3 * 8 + 4U);
  EXPECT_TRUE(is_faceted(mesh));
}

TEST(Sweep, CapsAConcaveProfileThatRunsEitherWay) {
  sdk::Profile channel{{{-2, 0}, {2, 0}, {2, 3}, {1, 3}, {1, 1}, {-1, 1}, {-1, 3}, {-2, 3}}};
  for (int way = 0; way < 2; ++way) {
    const MeshData mesh = *sdk::sweep(channel, Line{{}, {3, 4, 0}});
    EXPECT_NEAR(volume(mesh), 8 * 5, 1e-4);
    EXPECT_NEAR(area(mesh), 18 * 5 + 2 * 8, 1e-4);
    std::reverse(channel.points.begin(), channel.points.end());
  }
  EXPECT_NEAR(area(*sdk::sweep(channel, Line{{}, {3, 4, 0}}, {.caps = false})), 18 * 5, 1e-4);
}

TEST(Sweep, ALoopClosesWithoutCapsIntoATorus) {
  Line loop;
  for (int i = 0; i <= 32; ++i) loop.push_back({10 * std::cos(i % 32 * pi / 16), 0, 10 * std::sin(i % 32 * pi / 16)});
  const MeshData mesh = *sdk::sweep(sdk::circle(1, 6), loop);
  EXPECT_EQ(mesh.triangles.size(), 32 * 12U);
  // By Pappus's theorem: the hexagon's area times the length of the loop.
  EXPECT_NEAR(volume(mesh), 1.5 * std::sqrt(3) * 32 * 20 * std::sin(pi / 32), 1e-3);
  for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
    EXPECT_LT(length(to_double(mesh.normals[i]) - unit(to_double(mesh.positions[i]) - loop[i / 12])), 0.01);
  }
}

TEST(Sweep, AnOpenProfileFacesUpAndItsTextureRunsAcrossAndAlong) {
  const Vec3d origin{500'000, 0, -5e6};
  const MeshData mesh = *sdk::sweep({.points = {{-3, 0}, {3, 0}}, .closed = false},
                                    Line{origin, origin + Vec3d{0, 0, -20}}, {.origin = origin, .tile = {6, 5}});
  EXPECT_DOUBLE_EQ(area_from_above(mesh), 120);
  EXPECT_TRUE(is_faceted(mesh));
  for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
    EXPECT_EQ(mesh.uvs[i], (Vec2f{(mesh.positions[i].x + 3) / 6, -mesh.positions[i].z / 5}));
  }
}

TEST(Sweep, FramesThatShrinkMakeAFrustum) {
  const std::array frames{Transform(), Transform{{0.5, 0, 0}, {0, 0.5, 0}, {0, 0, 1}, {0, 0, -6}}};
  EXPECT_NEAR(volume(*sdk::sweep(sdk::rectangle(2, 2), frames)), 6 / 3.0 * (4 + 2 + 1), 1e-9);
}

TEST(Sweep, SaysWhatIsWrongWithItsInput) {
  const sdk::Profile pipe = sdk::circle(1);
  const Line line{{}, {1, 0, 0}};
  EXPECT_EQ(refusal(sdk::sweep(pipe, Line{{1, 2, 3}, {1, 2, 3}})),
            "the line has no length: all its points are at (1, 2, 3)");
  EXPECT_EQ(refusal(sdk::sweep(pipe, Line{{}, {5, 0, 0}, {1, 0, 0}})),
            "the line turns straight back on itself at (5, 0, 0)");
  EXPECT_THAT(refusal(sdk::sweep(pipe, Line{{}, {nan, 0, 0}})), HasSubstr("point 1 of the line is not finite"));
  EXPECT_THAT(refusal(sdk::sweep(sdk::circle(0), line)), HasSubstr("the profile needs at least 3 different corners"));
  EXPECT_THAT(refusal(sdk::sweep({{{1, 1}, {1, 1}}, false}, line)), HasSubstr("at least 2 different points"));
  EXPECT_THAT(refusal(sdk::sweep(pipe, line, {.tile = {0, 1}})), HasSubstr("tile's width"));
  EXPECT_THAT(refusal(sdk::sweep(pipe, std::array{Transform()})), HasSubstr("at least 2 frames"));
  EXPECT_THAT(refusal(sdk::sweep(pipe, std::array{Transform(), Transform{.z{0, 0, -1}}})), HasSubstr("1 mirrors"));
}

}  // namespace
}  // namespace wayside::testing
