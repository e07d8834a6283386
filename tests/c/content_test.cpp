// The C API over the bundled plugins and the samples.
#include <numbers>

#include <wayside/railway.hpp>
#include <wayside/world.hpp>

#include "c/support.hpp"

namespace wayside::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr std::string_view valley = "sdk/samples/railway/Route/valley.csv";

/// Loads a route that is given as text.
Railway railway_of(const std::string& track) {
  LooseStore store;
  const Bytes text = *make_bytes(store, "With Route\n.Gauge 1435\nWith Track\n" + track);
  wayside_request request = request_for("line.csv", "world");
  request.input = text.record();
  return *World(need(wayside_host_load(make_host().get(), &request, nullptr))).layer<Railway>();
}

TEST(CRailway, PointsLieOnTheCurve) {
  const Railway railway = railway_of("0, .Curve 400\n1000, .Curve 0\n");
  const std::array positions{0.0, 400 * std::numbers::pi / 2, -50.0};
  const Content points = need(wayside_railway_points(railway.record(), 0, positions.data(), positions.size()));
  EXPECT_NEAR(length(points.array<Vec3d>("positions")[1] - Vec3d{400, 0, -400}), 0, 1e-6);
  EXPECT_NEAR(points.array<Vec3d>("forward")[1].x, 1, 1e-9);
  EXPECT_NEAR(points.array<double>("curvature")[1], 1.0 / 400, 1e-12);
  EXPECT_TRUE(points.array<bool>("runs")[1]);
  EXPECT_FALSE(points.array<bool>("runs")[2]);
  EXPECT_THAT(reason(wayside_railway_points(railway.record(), 5, positions.data(), 1), Status::not_found),
              HasSubstr("no rail 5"));
}

TEST(CRailway, ConditionsAreThoseInForceInAnyOrder) {
  const Railway railway = railway_of("100, .Limit 36\n200, .Section 0; 2; 4\n300, .Limit 72\n400, .Limit 0\n500,\n");
  const std::array positions{350.0, 100.0, 99.0, 400.0, 250.0};
  const Content all = need(wayside_railway_conditions(railway.record(), positions.data(), positions.size()));
  const auto limits = all.array<double>("speed_limit");
  const auto sections = all.array<std::uint32_t>("section");
  EXPECT_THAT(std::vector(limits.begin(), limits.end()), ElementsAre(20, 10, INFINITY, INFINITY, 10));
  EXPECT_THAT(std::vector(sections.begin(), sections.end()), ElementsAre(1, 0, 0, 1, 1));
  EXPECT_EQ(need(wayside_railway_conditions(railway.record(), &positions[4], 1)).value<double>("speed_limit"), 10);
}

TEST(CRailway, ABlockedSectionShowsStopAndTheOneBehindItCaution) {
  const Railway railway = railway_of("100, .Section 0; 2; 4\n200, .Section 0; 2; 4\n300, .Section 0; 2; 4\n400,\n");
  std::uint32_t blocked = 3;
  const Content shown = need(wayside_railway_aspects(railway.record(), &blocked, 1));
  const auto aspects = shown.array<std::uint32_t>("aspects");
  EXPECT_THAT(std::vector(aspects.begin() + 1, aspects.end()), ElementsAre(4, 2, 0));
  EXPECT_EQ(shown.array<double>("speeds")[3], 0);
  blocked = 4;
  EXPECT_THAT(reason(wayside_railway_aspects(railway.record(), &blocked, 1)), HasSubstr("no section 4"));
}

TEST(CAnimator, PlaysEachCopyWithItsOwnValues) {
  const auto host = make_host();
  LooseStore store;
  const Bytes text =
      *make_bytes(store, "[Object]\nStates = boom.csv\nTranslateXFunction = time\nTranslateYFunction = speed[2]\n");
  wayside_request request = request_for("sdk/samples/crossing/moving.animated");
  request.input = text.record();
  const Content object = need(wayside_host_load(host.get(), &request, nullptr));
  wayside_animator* animator = nullptr;
  const Content rig = need(wayside_animator_create(host.get(), object.record(), 2, 0, &animator));
  const Owned<wayside_animator> owned(animator);
  ASSERT_THAT(rig.texts("variables"), ElementsAre("time", "speed"));
  EXPECT_EQ(rig.children("object").size(), 1);

  const std::array values{3.0, 1.0, 5.0, 1.0};
  const auto read = [](void*, std::uint32_t copy, std::uint32_t variable, std::int32_t index) {
    return 100.0 * copy + 10.0 * variable + index;
  };
  const Content each = need(wayside_animator_update(animator, 0.1, values.data(), 4, read, nullptr));
  EXPECT_EQ(each.array<Transform>("transforms")[0].origin, (Vec3d{3, 12, 0}));
  EXPECT_EQ(each.array<Transform>("transforms")[1].origin, (Vec3d{5, 112, 0}));
  EXPECT_EQ(each.array<std::uint32_t>("copies")[1], 1);
  const Content shared = need(wayside_animator_update(animator, 0.1, values.data(), 2, nullptr, nullptr));
  EXPECT_EQ(shared.array<Transform>("transforms")[1].origin, (Vec3d{3, 1, 0}));
  EXPECT_THAT(reason(wayside_animator_update(animator, 0.1, values.data(), 3, nullptr, nullptr)),
              HasSubstr("2 variables and 2 copies"));
}

TEST(CAnimator, PlaysAPartOfAStream) {
  const auto host = make_host();
  wayside_stream* stream = nullptr;
  const Content crossing = load(host, "sdk/samples/crossing/crossing.animated");
  need(wayside_stream_create(host.get(), crossing.record(), nullptr, nullptr, &stream));
  const std::array<double, 3> origin{};
  Content part;
  for (int round = 0; round < 100 && !part; ++round) {
    need(wayside_stream_wait(stream, nullptr));
    for (const Content& each :
         need(wayside_stream_update(stream, origin.data(), nullptr)).child("entered").child_list("part")) {
      if (each.value<bool>("animated")) part = each;
    }
  }
  wayside_animator* animator = nullptr;
  const Content rig = need(wayside_stream_animate(stream, part.value<std::uint32_t>("object"), 0, &animator));
  const Owned<wayside_animator> owned(animator);
  wayside_destroy(stream);
  EXPECT_EQ(rig.children("object").size(), part.array<std::uint32_t>("meshes").size());
  const double time = 15;
  const Content poses = need(wayside_animator_update(animator, 0, &time, 1, nullptr, nullptr));
  EXPECT_THAT(poses.array<Transform>("transforms"), ::testing::Contains(::testing::Truly([](const Transform& pose) {
                return std::abs(pose.direction({1, 0, 0}).x - std::cos(1.4)) < 1e-9;
              })));
}

TEST(CRequests, ProbeDescribeRegisterAndEncode) {
  const auto host = make_host();
  wayside_request request = request_for(valley);
  EXPECT_EQ(need(wayside_host_probe(host.get(), &request, nullptr)), Content());
  EXPECT_TRUE(Parameters::from(need(wayside_host_describe(host.get(), &request, nullptr))).contains("title"));
  const Content reference = need(wayside_host_register_content(host.get(), &request));
  const Content world = need(wayside_host_resolve(host.get(), reference.record(), nullptr));
  request = request_for("valley.json");
  request.input = world.record();
  const Bytes json(need(wayside_host_encode(host.get(), &request, nullptr)));
  EXPECT_THAT(std::string(json.chars()), HasSubstr("Alderford"));
}

TEST(CRequests, ASessionOutlivesItsHost) {
  auto host = make_host();
  LooseStore store;
  wayside_request request = request_for({}, "terrain");
  const Content parameters =
      *Parameters{{"terrain", need(wayside_host_generate(host.get(), &request, nullptr))}}.seal(store);
  request = request_for({}, "tube");
  request.parameters = parameters.record();
  wayside_session* session = nullptr;
  need(wayside_host_open_session(host.get(), &request, nullptr, &session));
  const Owned<wayside_session> owned(session);
  host.reset();
  EXPECT_EQ(need(wayside_session_query(session, toml("networks = true").record(), nullptr)).type(), "texture");
}

}  // namespace
}  // namespace wayside::testing
