// Real routes against what openBVE's own parser makes of them.
#include "support/corpus.hpp"

#include <wayside/object.hpp>

#include "fixture.hpp"

namespace wayside::testing {
namespace {

double number(const Row& row, const std::string& key) { return std::stod(row.at(key)); }

Vec3d point(const Row& row, const std::string& prefix = {}) {
  return bve(number(row, prefix + "x"), number(row, prefix + "y"), number(row, prefix + "z"));
}

/// Relative to the Object folder.
std::string object_name(const Reference& reference) {
  const std::string_view source = reference.source();
  return std::string(source.substr(source.find("/Object/") + 8));
}

class RouteCorpus : public CorpusTest {
 protected:
  TestHost host{{.files = native_file_system()}};
};

/// A route takes seconds to load under a sanitizer, so each is loaded by one test that checks all its tables.
class RealRouteCorpus : public RouteCorpus {
 protected:
  void check(const std::string& name) {
    name_ = name;
    for (const Row& row : expected("summary")) facts_[row.at("key")] = row.at("value");
    world_ =
        *host.load<World>({.source = corpus("bve/" + facts_.at("route_file")), .parameters = {{"random", "lowest"}}});
    railway_ = world_.layer<Railway>().value();
    const Placements all = world_.placements();
    std::vector<std::vector<Placement>> by_reference(all.reference_count());
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (all.role(i) == Role::scenery) by_reference[all.reference_index(i)].push_back(all[i]);
      stock_ += all.role(i) == Role::stock ? 1 : 0;
    }
    for (const auto& some : by_reference) {
      if (some.empty()) continue;
      auto& list = scenery_[object_name(some.front().reference)];
      list.insert(list.end(), some.begin(), some.end());
    }
    check_summary();
    check_track();
    check_stations();
    check_signalling();
    check_counts();
    check_sample();
  }

 private:
  [[nodiscard]] std::vector<Row> expected(const std::string& kind) const {
    return table("bve/expected/" + name_ + "." + kind + ".tsv");
  }

  void check_summary() {
    double own = 0;
    for (const auto& [name, list] : scenery_) own += static_cast<double>(list.size());
    const std::map<std::string, double> ours{{"first_block_start", railway_.start()},
                                             {"last_used_block_start", railway_.end() - railway_.block_length()},
                                             {"last_generated_block_start", railway_.rail(0).segments().back().start},
                                             {"block_length", railway_.block_length()},
                                             {"rail_indices", railway_.rails().size()},
                                             {"gauge_m", railway_.gauge()},
                                             {"stations", railway_.stations().size()},
                                             {"sections", railway_.sections().size() - 1},
                                             {"signal_heads", railway_.signals().size()},
                                             {"placed_own", own},
                                             {"placed_stock", stock_},
                                             {"distinct_own_placed", scenery_.size()}};
    for (const auto& [key, value] : ours) EXPECT_DOUBLE_EQ(value, number(facts_, key)) << key;
    EXPECT_EQ(railway_.disposal() == Disposal::accurate, facts_.at("object_disposal") == "accurate");
  }

  void check_track() {
    for (const Row& row : expected("track")) {
      const TrackPoint ours = railway_.rail(0).at(number(row, "track_position"));
      EXPECT_TRUE(near(ours.position, point(row), 1e-4)) << row.at("track_position");
      EXPECT_TRUE(near(ours.forward, point(row, "dir_"), 1e-5)) << row.at("track_position");
    }
  }

  void check_stations() {
    const auto rows = expected("stations");
    ASSERT_EQ(railway_.stations().size(), rows.size());
    const auto whole = [](double value) { return std::to_string(std::lround(value)); };
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const Station station = railway_.stations()[i];
      std::string stops;
      for (const Stop& stop : station.stops)
        stops += (stops.empty() ? "" : " ") + whole(stop.position) + ":" + whole(stop.cars);
      const Row ours{{"name", station.name},
                     {"track_position", whole(station.track_position)},
                     {"arrival_s", whole(station.arrival.value_or(-1))},
                     {"departure_s", whole(station.departure.value_or(-1))},
                     {"stop_mode", std::array{"AllStop", "AllPass", "PlayerStop", "PlayerPass"}.at(
                                       static_cast<std::size_t>(station.calling))},
                     {"type", station.onward == Onward::terminate ? "Terminal" : "Normal"},
                     {"doors", std::array{"", "L", "R", "LR"}.at(static_cast<std::size_t>(station.doors))},
                     {"forced_red", station.holds_signal ? "1" : "0"},
                     {"stops(position:cars)", stops}};
      EXPECT_EQ(ours, rows[i]);
    }
  }

  void check_signalling() {
    const auto sections = expected("sections");
    ASSERT_EQ(railway_.sections().size(), sections.size() + 1);
    for (std::size_t i = 0; i < sections.size(); ++i) {
      const Section section = railway_.sections()[i + 1];
      std::string aspects;
      for (const std::uint32_t aspect : section.aspects)
        aspects += (aspects.empty() ? "" : " ") + std::to_string(aspect);
      EXPECT_EQ(section.track_position, number(sections[i], "track_position"));
      EXPECT_EQ(aspects, sections[i].at("aspects"));
      EXPECT_EQ(section.rule == AspectRule::clear_sections, sections[i].at("type") == "IndexBased");
    }
    const auto signals = expected("signals");
    ASSERT_EQ(railway_.signals().size(), signals.size());
    for (std::size_t i = 0; i < signals.size(); ++i) {
      const Signal signal = railway_.signals()[i];
      EXPECT_EQ(signal.track_position, number(signals[i], "track_position"));
      EXPECT_TRUE(near(signal.position, point(signals[i]), 1e-4)) << signal.track_position;
      EXPECT_EQ(signal.section, number(signals[i], "section")) << signal.track_position;
    }
  }

  void check_counts() {
    for (const Row& row : expected("placed_counts")) {
      const std::vector<Placement>& ours = scenery_[row.at("object")];
      Vec3d sum;
      for (const Placement& each : ours) sum = sum + each.transform.origin;
      EXPECT_EQ(static_cast<double>(ours.size()), number(row, "count")) << row.at("object");
      EXPECT_TRUE(near(sum / number(row, "count"), point(row, "mean_"), 1e-3)) << row.at("object");
    }
  }

  bool has_box(const Placement& placement, const Row& row) {
    const Mesh mesh = host.resolve<Object>(placement.reference)->mesh();
    Box box;
    for (const Triangle& triangle : mesh.triangles()) {
      for (const std::uint32_t corner : triangle)
        box.add(placement.transform.point(to_double(mesh.positions()[corner])));
    }
    Box wanted;
    wanted.add(point(row, "min_"));
    wanted.add(point(row, "max_"));
    return near(box.min, wanted.min, 1e-3) && near(box.max, wanted.max, 1e-3);
  }

  void check_sample() {
    for (const Row& row : expected("placed_sample")) {
      const Vec3d origin = point(row);
      const auto matches = [&](const Placement& each) {
        const Transform& ours = each.transform;
        return std::abs(ours.origin.z - origin.z) < 1e-4 && near(ours.origin, origin, 1e-4) &&
               std::abs(each.track.position - number(row, "track_position")) < 1e-6 &&
               near(-ours.z, point(row, "fwd_"), 1e-5) && near(ours.y, point(row, "up_"), 1e-5) &&
               ours.mirrors() == (row.at("mirrored") == "1") && (row.at("min_x").empty() || has_box(each, row));
      };
      const std::vector<Placement>& ours = scenery_[row.at("object")];
      EXPECT_TRUE(std::any_of(ours.begin(), ours.end(), matches))
          << row.at("object") << " at " << row.at("track_position");
    }
  }

  std::string name_;
  Row facts_;
  World world_;
  Railway railway_;
  std::map<std::string, std::vector<Placement>> scenery_;
  int stock_ = 0;
};

TEST_F(RealRouteCorpus, CrossCitySouthMatchesEveryTable) { check("cross-city-south"); }
TEST_F(RealRouteCorpus, ChennaiMatchesEveryTable) { check("chennai"); }

TEST_F(RouteCorpus, ARemarkWithoutACommaIsAPitch) {
  const auto world = host.load<World>(corpus("bve/cases/remark_as_argument/Railway/Route/line.csv"));
  const Placements placed = world->placements();
  ASSERT_EQ(placed.size(), 2U);
  EXPECT_TRUE(near(placed.transform(0).origin, bve(-4, 0, 50)));
  EXPECT_TRUE(near(-placed.transform(0).z, bve(0.866, 0.5, 0), 1e-3));
  EXPECT_TRUE(near(placed.transform(1).origin, bve(4, 0, 75)));
  EXPECT_TRUE(near(-placed.transform(1).z, bve(1, 0, 0)));
  ASSERT_EQ(world.diagnostics().size(), 1U);
  EXPECT_EQ(world.diagnostics()[0].severity, Severity::warning);
}

TEST_F(RouteCorpus, AnIncludeLoopNamesItsFileAndLineAndTheLoadGoesOn) {
  const auto world = host.load<World>(corpus("bve/cases/include_loop/Railway/Route/line.csv"));
  EXPECT_NE(messages(world).find("more.txt:2: error"), std::string::npos) << messages(world);
  EXPECT_EQ(world->layer<Railway>()->stations().size(), 2U);
  ASSERT_EQ(world->placements().size(), 1U);
  EXPECT_TRUE(near(world->placements().transform(0).origin, bve(0, 0, 100)));
}

}  // namespace
}  // namespace wayside::testing
