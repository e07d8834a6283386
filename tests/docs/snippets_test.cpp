// The manual's C++ that no plugin or example has, with enough around it to run. blocks_test.cpp holds the pages to it.
#include <map>

#include <gmock/gmock.h>

#include <wayside/animator.hpp>
#include <wayside/driving.hpp>
#include <wayside/heightfield.hpp>
#include <wayside/host.hpp>
#include <wayside/lane_map.hpp>
#include <wayside/line.hpp>
#include <wayside/object.hpp>
#include <wayside/plugin.hpp>
#include <wayside/railway.hpp>
#include <wayside/roads.hpp>
#include <wayside/scene.hpp>
#include <wayside/sdk/text_file.hpp>
#include <wayside/testing.hpp>
#include <wayside/texture.hpp>
#include <wayside/train.hpp>
#include <wayside/tubes.hpp>
#include <wayside/world.hpp>

using namespace wayside;

class NightWindows final : public v1::IPlugin {
  Result<Content> load(v1::IHost& host, const Request& request) override {
    const auto object = host.load_next<Object>(request);
    if (!object) return object.error();
    auto materials = object->materials();
    for (Material& material : materials) material.emissive = {1, 0.9F, 0.6F};
    return with_materials(host, *object, materials);
  }
};
WAYSIDE_PLUGIN(NightWindows)

namespace {

using ::testing::ElementsAre;

/// With the bundled plugins, and one more if `entry` is given.
HostOptions options(wayside_entry entry = nullptr, const std::string& loader = {}) {
  HostOptions made{.user_plugins = false, .configuration = Configuration()};
  const std::string manifest = "format = 1\nid = 'mine'\nversion = '1'\n[[loader]]\npriority = 300\n" + loader;
  if (entry != nullptr) made.linked_plugins.push_back({manifest, entry});
  return made;
}

class Snippet : public ::testing::Test {
 protected:
  Heightfield level_ground() {
    return *make_heightfield(host, {.width = 12, .height = 12, .cell_x = 10, .cell_z = 10}, std::vector<float>(144));
  }

  Host host{options()};
};

TEST(SnippetPlugin, NightWindowsLightsAnObject) {
  Host host(options(wayside_get_interface, "kind = 'object'\noverride = true"));
  EXPECT_EQ(host.load<Object>("sdk/samples/hut/hut.b3d")->material(0).emissive.g, 0.9F);
}

class Passengers final : public v1::IPlugin {
  Result<Content> load(v1::IHost& host, const Request& request) override {
    CarData car = host.load_next<Car>(request)->data();
    car.mass += 70 * 80;  // Passengers.
    return make_car(host, car);
  }
};

TEST(SnippetPlugin, ACarLoaderChangesTheMassOfATrain) {
  Host host(options(plugin_entry<Passengers>, "kind = 'car'\noverride = true\nexplicit_only = true"));
  double mass = 0;
  const Consist train = *host.load<Consist>("sdk/samples/railcar");
  for (const Car& car : train.cars()) mass += car.mass();
  EXPECT_EQ(mass, 32'000 + 24'000 + 2 * 5'600);
}

TEST(SnippetPlugin, ATrainHasControlsSoundsAndACab) {
  Host host({.user_plugins = false, .configuration = Configuration()});
  const Consist train = *host.load<Consist>("sdk/samples/railcar");
  const double speed = 5;

  const Driving driving = driving_of(train);
  const double pull = acceleration_at(*driving.controls, 4, speed);  // In m/s², in the fourth notch.

  const TrainSounds sounds = *host.resolve<TrainSounds>(driving.sounds);
  const MotorTone tone = tone_at(driving.motor_tables.front(), speed);
  const auto motor = sounds.find("motor", static_cast<std::uint32_t>(tone.sound));
  const Cab cab = *host.resolve<Cab>(driving.cab);

  EXPECT_DOUBLE_EQ(pull, 3 / 3.6);
  EXPECT_EQ(file_name(motor->sound.source()), "motor.wav");
  EXPECT_TRUE(cab.panel());
}

class NumberList final : public v1::IPlugin {
  Result<Content> load(v1::IHost& host, const Request& request) override {
    const sdk::TextFile file = *sdk::read_text(host, request.source, {request.parameters.text("encoding")});
    for (const sdk::Line& line : sdk::Lines(file.text)) {
      if (!sdk::parse_number(line.text))
        host.error(sdk::quote(line.text) + " is not a number", Location::at_line(line.number));
    }
    return make_world(host);
  }
};

TEST(SnippetPlugin, ATextLoaderReportsItsLine) {
  wayside::testing::TestHost host(options(plugin_entry<NumberList>, "kind = 'world'"));
  host.write("list.txt", "1\r\ntwo\r\n3");
  const auto list = host.load("list.txt");
  ASSERT_EQ(list.diagnostics().size(), 1U);
  EXPECT_EQ(list.diagnostics()[0].location.line, 2U);
}

class Fence final : public v1::IPlugin {
  Result<Content> load(v1::IHost& host, const Request& /*request*/) override {
    const Parameters blue{{"color_key", Numbers{{0, 0, 255}}}};
    const Reference fence = *host.register_content<Texture>({.source = "fence.bmp", .parameters = blue});
    return host.resolve(fence);
  }
};

TEST(SnippetPlugin, AColourKeyTravelsInAReference) {
  Host host(options(plugin_entry<Fence>, "kind = 'texture'\nextensions = ['b3d']"));
  const auto clear = [](const Pixel8& pixel) { return pixel[3] == 0; };
  EXPECT_THAT(host.load<Texture>("sdk/samples/hut/hut.b3d")->to_pixels8(),
              ::testing::Contains(::testing::Truly(clear)));
}

TEST_F(Snippet, AFollowerCarriesATrainPastALimit) {
  const Railway railway = *host.load<World>("sdk/samples/railway/Route/valley.csv")->layer<Railway>();
  const Consist train = *host.load<Consist>("sdk/samples/railcar");
  const double speed = 20;
  const double seconds = 4;
  const double train_length = 30;
  const double time = 9 * 3600;
  double limit = 0;

  Follower front(railway, 110);  // At track position 110 of rail 0.
  Signalling signalling(railway, 2);
  std::vector<CarPose> cars;

  // Each frame:
  for (const TrackEvent& event : front.move(speed * seconds)) {
    if (event.kind == EventKind::speed_limit) limit = event.value;
  }
  front.place(train, cars);
  const auto aspects = signalling.aspects(front.track_position(), front.track_position() - train_length, time);

  EXPECT_DOUBLE_EQ(limit, 70 / 3.6);
  EXPECT_EQ(cars.size(), 2U);
  EXPECT_THAT(aspects, ElementsAre(4, 0, 4, 2));
}

TEST_F(Snippet, ASceneGivesWhatIsVisible) {
  const Vec3d camera{0, 2, -100};
  std::size_t drawn = 0;
  const auto draw = [&](const Placement&) { ++drawn; };

  const Instances instances = *host.traverse(*host.load("sdk/samples/railway/Route/valley.csv"));
  const Scene scene(instances, {.viewing_distance = 600});
  const Placements placements = instances.placements();

  std::vector<ObjectId> visible;  // Keep it between frames, and a query allocates nothing.
  scene.visible_objects({.position = camera}, visible);
  for (const ObjectId id : visible) draw(placements[id]);
  EXPECT_GT(drawn, 0U);
  EXPECT_LT(drawn, placements.size());

  const double track_position = 100;
  scene.visible_objects({.position = camera, .track = TrackWindow::around(track_position, 50, 600)}, visible);
  EXPECT_LT(visible.size(), drawn);

  std::map<BlockId, std::size_t> buffers;
  const auto build = [](std::span<const ObjectId> objects) { return objects.size(); };
  BlockTracker tracker(100);  // The margin, in metres.

  const BlockChanges& changes = tracker.update(scene, camera);
  for (const BlockId id : changes.left) buffers.erase(id);
  for (const BlockId id : changes.entered) buffers[id] = build(scene.block(id).objects);
  EXPECT_TRUE(buffers.contains(scene.block_of(visible.at(0)).value()));
}

TEST_F(Snippet, ATrainMeetsLimitsStationsAndSignals) {
  const double before = 0;
  const double now = 200;
  double limit = 0;
  std::vector<std::string> announced;
  const auto announce = [&](const std::string& name) { announced.push_back(name); };

  const World world = *host.load<World>("sdk/samples/railway/Route/valley.csv");
  const Railway railway = *world.layer<Railway>();
  const Rail rail = railway.rail(0);

  // Each frame, as the train moves from `before` to `now`:
  const Transform cab = rail.at(now).transform();  // Faces -Z along the track, and leans with the cant.
  for (const TrackEvent& event : railway.events(before, now)) {
    if (event.kind == EventKind::speed_limit) limit = event.value;
    if (event.kind == EventKind::station) announce(railway.stations()[event.index].name);
  }
  EXPECT_NEAR(cab.origin.z, -200, 5);
  EXPECT_NEAR(limit, 70 / 3.6, 1e-3);
  EXPECT_THAT(announced, ElementsAre("Alderford"));

  const std::array occupied{railway.section_at(now)};
  const std::vector<std::uint32_t> aspects = railway.aspects(occupied);  // aspects[placement.tag]
  EXPECT_EQ(aspects.at(1), 0U);
}

Result<AnimatedObject> windmill(Store& host, const Object& whole_mill, const Part& tower,
                                const Reference& sails_reference) {
  AnimationBuilder animation;
  const Part sails{.states = {sails_reference},
                   .motions = {{Drive::rotate, animation.variable("time").end_function(), {0, 0, 1}}},
                   .transform = Transform::translation({0, 12, 0})};
  return make_animated_object(host, whole_mill, *animation.seal(host), std::array{tower, sails});
}

TEST_F(Snippet, AWindmillTurns) {
  const Object hut = *host.load<Object>("sdk/samples/hut/hut.b3d");
  const Object object = *windmill(host, hut, {.states = {*make_reference(host, hut)}}, *make_reference(host, hut));
  const std::uint64_t seed = 1;
  const double seconds = 0.5;
  const double clock = 0.5;
  const Transform placement = Transform::translation({100, 0, 0});
  std::vector<Transform> drawn;
  const auto draw = [&](const Object&, const Transform& where, Vec2d) { drawn.push_back(where); };
  const auto play = [](const Voice&) { ADD_FAILURE() << "it has no sound"; };

  const Rig rig = *make_rig(host, object);  // Once for each object: loads its states.
  Animator animator(rig, seed);             // Once for each placed copy.

  // Each frame. Nothing is allocated.
  animator.update(seconds, [&](const Variable& variable) { return variable.name == "time" ? clock : 0.0; });
  for (const Pose& pose : animator.poses()) {
    draw(rig.objects()[pose.object], placement * pose.transform, pose.texture_shift);
  }
  for (const Voice& voice : animator.voices()) play(voice);

  ASSERT_EQ(drawn.size(), 2U);
  EXPECT_EQ(drawn[1].origin, (Vec3d{100, 12, 0}));
  EXPECT_NEAR(drawn[1].x.y, std::sin(0.5), 1e-12);
}

TEST_F(Snippet, AnAnimationIsBuiltFromOperations) {
  AnimationBuilder builder;
  const Function blink = builder.variable("time").constant(2).apply(Op::modulo).apply(Op::floor).end_function();
  const Animation animation = *builder.seal(host);
  EXPECT_EQ(blink, Function{1});
  EXPECT_THAT(animation.ends(), ElementsAre(4));
}

TEST_F(Snippet, RoadsHaveCentreLines) {
  const World world = *host.load<World>("sdk/samples/sage/valley.map");
  std::vector<std::size_t> points;
  const auto drive_along = [&](std::span<const Vec3d> line) { points.push_back(line.size()); };

  const Roads roads = world.layer<Roads>().value();
  for (const RoadEdge& edge : roads.edges()) drive_along(roads.center_line(edge));
  EXPECT_THAT(points, ::testing::AllOf(::testing::Not(::testing::IsEmpty()), ::testing::Each(::testing::Ge(2U))));
}

TEST_F(Snippet, ACarFindsItsRoute) {
  const Content world = *host.generate({.kind = "lanes", .parameters = {{"roads", "sdk/samples/village.geojson"}}});
  // The main street runs east at z = 50.
  const Vec3d car_position{10, 0, 50};
  const Vec3d car_heading{1, 0, 0};
  const Vec3d destination{70, 0, 52};
  double driven = 0;
  const auto follow = [&](std::span<const Vec3d> line) { driven = line.back().x - line.front().x; };

  const LaneMap map(world);
  const LanePoint from = map.nearest(car_position, car_heading).value();
  const LanePoint to = map.nearest(destination).value();
  if (const auto route = map.route(from, to)) follow(route->points);
  EXPECT_NEAR(driven, 60, 1e-6);
}

TEST_F(Snippet, TubesHaveCentreLines) {
  const Parameters parameters{{"terrain", level_ground()}, {"links", Numbers{{1, 1, 9, 1}, 4}}};
  const World world = *host.generate<World>({.kind = "tube", .parameters = parameters});
  double across = 0;
  const auto walk_along = [&](std::span<const Vec3d> line) { across += line.back().x - line.front().x; };

  for (const Tube& tube : world.layer<Tubes>()->tubes()) {
    if (tube.found()) walk_along(tube.center_line());
  }
  EXPECT_NEAR(across, 80, 1e-6);
}

TEST_F(Snippet, ATubeFollowsTheMouse) {
  const Heightfield terrain = level_ground();
  const TubeCell airlock{1, 9};
  const TubeCell under_mouse{1, 2};
  const double facing = 0;
  const bool clicked = true;
  const std::int64_t next_number = 1;
  int drawn = 0;
  const auto draw = [&](const Object&, Vec3d) { ++drawn; };
  const auto keep_showing_the_last_one = [] { ADD_FAILURE() << "the budget covers the whole map"; };

  Session session = *host.open_session({.kind = "tube", .parameters = {{"terrain", terrain}, {"width", 3.0}}});

  // Every frame:
  TubeQuery query{.start = airlock, .goal = under_mouse, .start_facing = facing};
  if (clicked) query.place = next_number;
  const Tube tube(*session.query(query.parameters()));
  if (tube.state() == TubeState::searching) keep_showing_the_last_one();
  if (tube.object()) draw(tube.object(), tube.origin());

  EXPECT_EQ(drawn, 1);
  EXPECT_NEAR(tube.length(), 70, 1e-6);
}

}  // namespace
