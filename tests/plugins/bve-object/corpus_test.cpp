#include "support/corpus.hpp"

#include <set>

#include <wayside/animated_object.hpp>
#include <wayside/texture.hpp>

#include "support/bve_objects.hpp"

namespace wayside::testing {
namespace {

class BveObjectCorpus : public CorpusTest {
 protected:
  /// The tables were made with openBVE's compatibility option off.
  Outcome<Object> load(const std::string& path, const char* plugin,
                       const Parameters& parameters = {{"compatibility", false}}) {
    return host.load<Object>({.source = corpus("bve/" + path), .parameters = parameters, .plugin = plugin});
  }

  static void expect_sides(const Object& object, const Row& row) {
    const Sides sides = sides_of(object);
    const Vec3d wanted{std::stod(row.at("vec_area_x")), std::stod(row.at("vec_area_y")),
                       -std::stod(row.at("vec_area_z"))};
    EXPECT_TRUE(is_near(sides.vector_area, wanted, 1e-3 + 1e-5 * std::stod(row.at("area")))) << row.at("path");
    EXPECT_EQ(sides.two_sided, std::stoul(row.at("two_sided_triangles"))) << row.at("path");
  }

  Host host{{.user_plugins = false, .configuration = Configuration()}};
};

TEST_F(BveObjectCorpus, FrontsSidesAndProblemsAreThoseThatOpenBveFinds) {
  using Problems = std::multiset<std::pair<std::string, unsigned long>>;
  std::map<std::string, Problems> wanted;
  for (const Row& row : table("bve/expected/object_problems.tsv")) {
    wanted[row.at("path")].emplace(row.at("severity"), std::stoul(row.at("line")));
  }
  for (const Row& row : table("bve/expected/objects.tsv")) {
    const auto object = load(row.at("path"), "bve-object");
    ASSERT_TRUE(object) << messages(object);
    expect_sides(*object, row);
    Problems found;
    for (const Diagnostic& each : object.diagnostics()) found.emplace(to_string(each.severity), each.location.line);
    EXPECT_EQ(found, wanted[row.at("path")]) << messages(object);
  }
}

TEST_F(BveObjectCorpus, AnimatedObjectsHaveThePartsAndStatesThatOpenBveFinds) {
  for (const Row& row : table("bve/expected/animated.tsv")) {
    const auto object = load(row.at("path"), "bve-animated");
    ASSERT_TRUE(object) << messages(object);
    expect_sides(*object, row);
    EXPECT_EQ(object.diagnostics().size(), std::stoul(row.at("errors"))) << messages(object);
    const auto animated = object->as<AnimatedObject>();
    if (!animated) continue;
    std::size_t states = 0;
    for (std::size_t i = 0; i < animated->part_count(); ++i) states += animated->part(i).states.size();
    EXPECT_EQ(animated->part_count(), std::stoul(row.at("parts"))) << row.at("path");
    EXPECT_EQ(states, std::stoul(row.at("states"))) << row.at("path");
  }
}

TEST_F(BveObjectCorpus, AKeyThatThePaletteLacksMatchesUnlessStrict) {
  const auto clear_pixels = [&](const Parameters& parameters) {
    const Material material = load("cases/near_key/fence.csv", "bve-object", parameters)->material(0);
    const auto pixels = host.resolve<Texture>(material.texture)->to_pixels8();
    return std::count_if(pixels.begin(), pixels.end(), [](const Pixel8& pixel) { return pixel[3] == 0; });
  };
  EXPECT_EQ(clear_pixels({}), 3);
  EXPECT_EQ(clear_pixels({{"compatibility", false}}), 0);
}

TEST_F(BveObjectCorpus, CommentsMayStandAnywhereInAnAnimatedFile) {
  const auto arm = load("cases/commented/arm.animated", "bve-animated");
  ASSERT_EQ(messages(arm), "");
  EXPECT_EQ(arm->mesh().bounds(), (Box{{2, 0, 0}, {3, 1, 0}}));
  const Part part = AnimatedObject(*arm).part(0);
  ASSERT_EQ(part.motions.size(), 1U);
  EXPECT_EQ(part.motions[0].direction, (Vec3d{0, -1, 0}));
}

}  // namespace
}  // namespace wayside::testing
