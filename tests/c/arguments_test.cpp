#include "c/support.hpp"

namespace wayside::testing {
namespace {

using ::testing::HasSubstr;

TEST(CArguments, ANullHandleIsAnErrorThatNamesIt) {
  const wayside_request request = request_for("a.b3d");
  const Object square = make_square();
  wayside_session* session = nullptr;
  wayside_stream* stream = nullptr;
  wayside_animator* animator = nullptr;
  std::uint32_t id = 0;
  const std::array<double, 3> origin{};
  const std::map<std::string, std::vector<wayside_result>> results{
      {"host",
       {wayside_host_create(nullptr, nullptr), wayside_host_info(nullptr), wayside_host_configure(nullptr, nullptr),
        wayside_host_poll_changes(nullptr), wayside_host_probe(nullptr, &request, nullptr),
        wayside_host_describe(nullptr, &request, nullptr), wayside_host_load(nullptr, &request, nullptr),
        wayside_host_generate(nullptr, &request, nullptr), wayside_host_encode(nullptr, &request, nullptr),
        wayside_host_save(nullptr, &request, nullptr), wayside_host_register_content(nullptr, &request),
        wayside_host_resolve(nullptr, square.record(), nullptr),
        wayside_host_traverse(nullptr, square.record(), nullptr), wayside_host_find(nullptr, {}),
        wayside_host_read(nullptr, {}, 0, 0), wayside_host_list(nullptr, {}),
        wayside_host_open_session(nullptr, &request, nullptr, &session),
        wayside_stream_create(nullptr, square.record(), nullptr, nullptr, &stream),
        wayside_animator_create(nullptr, square.record(), 1, 0, &animator)}},
      {"session", {wayside_session_query(nullptr, nullptr, nullptr)}},
      {"cancellation", {wayside_cancellation_create(nullptr), wayside_cancel(nullptr)}},
      {"scene",
       {wayside_scene_create(nullptr, nullptr, nullptr), wayside_scene_set_viewing_distance(nullptr, 1),
        wayside_scene_add(nullptr, nullptr, 0), wayside_scene_move(nullptr, nullptr, nullptr, 0),
        wayside_scene_remove(nullptr, nullptr, 0), wayside_scene_visible_objects(nullptr, nullptr),
        wayside_scene_objects_in(nullptr, nullptr), wayside_scene_cast_ray(nullptr, nullptr, 0)}},
      {"stream",
       {wayside_stream_update(nullptr, origin.data(), nullptr), wayside_stream_wait(nullptr, nullptr),
        wayside_stream_set_viewing_distance(nullptr, 1), wayside_stream_pin(nullptr, square.record(), &id),
        wayside_stream_unpin(nullptr, 0), wayside_stream_animate(nullptr, 0, 0, &animator)}},
      {"animator", {wayside_animator_update(nullptr, 0, nullptr, 0, nullptr, nullptr)}},
      {"railway",
       {wayside_railway_points(nullptr, 0, nullptr, 0), wayside_railway_conditions(nullptr, nullptr, 0),
        wayside_railway_aspects(nullptr, nullptr, 0)}},
      {"heightfield",
       {wayside_heightfield_ground_at(nullptr, nullptr, 0), wayside_heightfield_cast_ray(nullptr, nullptr, 0)}},
      {"lane_map",
       {wayside_lane_map_create(square.record(), nullptr), wayside_lane_map_nearest(nullptr, nullptr, nullptr, 0),
        wayside_lane_map_route(nullptr, 0, 0, 0, 0)}},
      {"content", {wayside_digest(nullptr), wayside_serialize(nullptr)}},
      {"bytes", {wayside_deserialize(nullptr, nullptr, 4)}},
      {"toml", {wayside_parse_parameters(nullptr)}}};
  for (const auto& [name, list] : results) {
    for (const wayside_result& result : list) EXPECT_EQ(reason(result), "'" + name + "' is null");
  }
  EXPECT_EQ(wayside_find_array(nullptr, "a"), nullptr);
  EXPECT_EQ(wayside_find_child(square.record(), nullptr, 0), nullptr);
  wayside_destroy(nullptr);
}

TEST(CArguments, AHandleOrARecordOfAnotherTypeIsRefused) {
  const auto host = make_host();
  const Object square = make_square();
  EXPECT_THAT(reason(wayside_stream_wait(reinterpret_cast<wayside_stream*>(host.get()), nullptr)),
              HasSubstr("another type: host"));
  EXPECT_THAT(reason(wayside_host_info(reinterpret_cast<wayside_host*>(const_cast<wayside_content*>(square.record())))),
              HasSubstr("no handle"));
  EXPECT_THAT(reason(wayside_railway_points(square.record(), 0, nullptr, 0)), HasSubstr("'railway' is needed"));
  EXPECT_THAT(reason(wayside_host_resolve(host.get(), square.record(), nullptr)), HasSubstr("'reference' is needed"));
  const wayside_content forged{};
  EXPECT_THAT(reason(wayside_digest(&forged)), HasSubstr("did not seal"));
  EXPECT_EQ(wayside_find_array(&forged, "a"), nullptr);
}

TEST(CArguments, AMalformedRequestIsRefusedAndLeavesNoReport) {
  const auto host = make_host();
  const Object square = make_square();
  const wayside_content* report = square.record();
  const wayside_call_options options{.size = sizeof options, .report = &report};
  EXPECT_EQ(reason(wayside_host_load(host.get(), nullptr, &options)), "'request' is null");
  EXPECT_EQ(report, nullptr);
  const auto refusal = [&](wayside_request request) {
    return reason(wayside_host_load(host.get(), &request, nullptr));
  };
  EXPECT_THAT(refusal({}), HasSubstr("'size' is not set"));
  EXPECT_THAT(refusal({.size = sizeof(wayside_request), .source = {nullptr, 3}}), HasSubstr("no data"));
  EXPECT_THAT(refusal({.size = sizeof(wayside_request), .flags = WAYSIDE_REQUEST_NEXT}), HasSubstr("flags"));
  EXPECT_THAT(refusal({.size = sizeof(wayside_request), .parameters = square.record()}), HasSubstr("'parameters'"));
}

TEST(CArguments, AWrongSettingIsNamedAndLeavesNoHost) {
  const auto refusal = [](std::string text) {
    const Content settings = toml(text);
    const wayside_host_options options{.size = sizeof options, .settings = settings.record()};
    auto* host = reinterpret_cast<wayside_host*>(&text);
    const std::string said = reason(wayside_host_create(&options, &host));
    EXPECT_EQ(host, nullptr);
    return said;
  };
  EXPECT_THAT(refusal("plugin_folder = 'a'"), HasSubstr("'plugin_folders'"));
  EXPECT_THAT(refusal("user_plugins = 1"), HasSubstr("'user_plugins' must be true or false"));
  EXPECT_THAT(refusal("log_level = 'loud'"), HasSubstr("debug, info"));
  EXPECT_THAT(refusal("configuration = ''\nconfiguration_file = 'a'"), HasSubstr("not both"));
  EXPECT_THAT(refusal("configuration = 'isolat = true'"), HasSubstr("'isolate'"));
}

TEST(CArguments, OptionsFromOlderHeadersReadAsZeroPastTheirSize) {
  const Content settings = toml("user_plugins = false\nconfiguration = ''");
  const wayside_host_options options{
      .size = offsetof(wayside_host_options, files), .settings = settings.record(), .linked_plugin_count = 7};
  wayside_host* host = nullptr;
  EXPECT_EQ(wayside_release(wayside_host_create(&options, &host)), WAYSIDE_OK);
  wayside_destroy(host);
}

}  // namespace
}  // namespace wayside::testing
