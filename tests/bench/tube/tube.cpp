// The tube session against Boost.Graph's A*, on two real terrains. Every answer is checked against the reference's.
#include <map>
#include <numeric>
#include <random>

#include <wayside/host.hpp>
#include <wayside/tubes.hpp>

#include "bench/ratio.hpp"
#include "reference.hpp"
#include "support/paths.hpp"

namespace wayside::bench {
namespace {

constexpr int pair_count = 40;
constexpr int drag_frames = 300;
constexpr int rounds = 3;

struct Place {
  const char* file;
  Vec2d cell_size;
  double max_grade;
};
constexpr std::array places{Place{"N42E001.hgt", {68.3, 92.6}, 0.2},
                            Place{"white_mountains_1025.r16", {66.1, 92.6}, 0.2}};

struct Link {
  std::uint32_t start = 0;
  std::uint32_t goal = 0;
  std::optional<double> length;  // The reference's.
};

/// Seconds for one query, summed over the terrains.
struct Times {
  double ours = 0;
  double theirs = 0;
};
using Results = std::map<std::string, Times>;

/// The mean over the links of each one's least time, since noise only adds to that. Every round does the same work.
template <class Work, class Reset>
double mean_time(std::span<Link> links, int times, Work work, Reset reset) {
  std::vector<double> least(links.size(), Box::unbounded);
  for (int round = 0; round < times; ++round) {
    reset();
    for (std::size_t i = 0; i < links.size(); ++i) least[i] = std::min(least[i], seconds([&] { work(links[i]); }));
  }
  return std::accumulate(least.begin(), least.end(), 0.0) / static_cast<double>(links.size());
}

class Trial {
 public:
  Trial(Host& host, const Place& place, Heightfield terrain)
      : host_(host), place_(place), terrain_(std::move(terrain)), reference_(terrain_, place.max_grade) {
    networks_ = reference_.networks();
    std::vector<std::uint32_t> sizes(networks_.size());
    for (const std::uint32_t label : networks_) ++sizes[label];
    largest_ = static_cast<std::uint32_t>(std::max_element(sizes.begin(), sizes.end()) - sizes.begin());
  }

  void run(Results& results) {
    std::vector<Link> pairs(pair_count);
    for (Link& link : pairs) link = {random_cell(), random_cell()};
    std::vector<Link> drag = dragged();
    const double for_pairs = theirs(pairs, &BoostRouter::search, rounds);
    const double for_drag = theirs(drag, &BoostRouter::search_again, rounds);

    Session plain = open(0);
    Session prepared = open(16);
    const auto record = [&](const char* name, double ours, double reference) {
      results[name] = {results[name].ours + ours, results[name].theirs + reference};
      std::fprintf(stderr, "  %s on %s: %.4g us, reference %.4g us\n", name, place_.file, ours * 1e6, reference * 1e6);
    };
    record("tube_cold", ours(plain, pairs, false), for_pairs);
    record("tube_prepared", ours(prepared, pairs, false), for_pairs);
    record("tube_drag", ours(plain, drag, false), for_drag);
    record("tube_drag_mesh", ours(plain, drag, true), for_drag);

    pairs.insert(pairs.end(), drag.begin(), drag.end());
    report_frames("no landmarks", plain, pairs);
    report_frames("16 landmarks", prepared, pairs);
  }

 private:
  std::uint32_t random_cell() {
    while (true) {
      const auto cell = static_cast<std::uint32_t>(random_() % networks_.size());
      if (networks_[cell] == largest_ && !std::isnan(terrain_.heights()[cell])) return cell;
    }
  }

  /// The mouse starts a third of the map away and wanders at three cells a frame, resting only where a route leads.
  std::vector<Link> dragged() {
    const Vec2d middle = Vec2d{terrain_.width() * 1.0, terrain_.height() * 1.0} / 2.0;
    const auto index = [&](Vec2d at) {
      return static_cast<std::uint32_t>(
          terrain_.grid().index(static_cast<std::uint32_t>(at.x), static_cast<std::uint32_t>(at.y)));
    };
    Vec2d start = middle;
    while (networks_[index(start)] != largest_) start.x += 1;
    std::vector<Link> frames;
    for (double angle = 0; frames.size() < drag_frames; angle += 3 / (middle.x * 2 / 3)) {
      const double radius = middle.x * (2.0 / 3 + std::sin(5 * angle) / 8);
      const std::uint32_t goal = index(middle + Vec2d{std::cos(angle), std::sin(angle)} * radius);
      if (networks_[goal] == largest_) frames.push_back({index(start), goal});
    }
    return frames;
  }

  Session open(int landmarks) {
    const Request request{
        .kind = "tube",
        .parameters = {{"terrain", terrain_}, {"max_grade", place_.max_grade}, {"landmarks", landmarks}}};
    std::optional<Session> session;
    const double taken = seconds([&] { session = *host_.open_session(request); });
    std::fprintf(stderr, "  opening %s with %d landmarks: %.0f ms\n", place_.file, landmarks, taken * 1e3);
    return *std::move(session);
  }

  [[nodiscard]] Tube ask(Session& session, const Link& link, bool mesh) const {
    const auto cell = [&](std::uint32_t index) { return TubeCell{index % terrain_.width(), index / terrain_.width()}; };
    Tube tube(*session.query(TubeQuery{.start = cell(link.start), .goal = cell(link.goal), .mesh = mesh}.parameters()));
    const bool agrees = tube.found() == link.length.has_value() &&
                        std::abs(tube.length() - link.length.value_or(0)) <= 1e-9 * tube.length();
    if (tube.state() != TubeState::searching && !agrees) throw Failure(failed("a route differs from the reference's"));
    return tube;
  }

  /// Leaves the session with a search from somewhere else, so that no round gains from the one before.
  void distract(Session& session) const { keep(ask(session, {largest_, largest_, 0}, false)); }

  /// Under the default budget: a query is repeated until it is answered.
  double ours(Session& session, std::span<Link> links, bool mesh) const {
    return mean_time(
        links, rounds,
        [&](const Link& link) {
          while (ask(session, link, mesh).state() == TubeState::searching) keep(link);
        },
        [&] { distract(session); });
  }

  template <class Search>
  double theirs(std::span<Link> links, Search search, int times) {
    return mean_time(
        links, times, [&](Link& link) { link.length = (reference_.*search)(link.start, link.goal); }, [] {});
  }

  /// Frames are the same in each round, so the least time of each is free of other programs' work.
  void report_frames(const char* name, Session& session, std::span<const Link> links) const {
    std::vector<double> times;
    for (int round = 0; round < rounds; ++round) {
      distract(session);
      std::size_t frame = 0;
      for (const Link& link : links) {
        for (bool searching = true; searching; ++frame) {
          const double taken = seconds([&] { searching = ask(session, link, true).state() == TubeState::searching; });
          if (frame == times.size()) times.push_back(taken);
          times[frame] = std::min(times[frame], taken);
        }
      }
    }
    const auto bytes = static_cast<double>(Parameters::from(*session.query({})).integer("bytes"));
    std::fprintf(stderr, "  %s, %s: worst of %zu frames %.2f ms, %.1f bytes a cell\n", place_.file, name, times.size(),
                 *std::max_element(times.begin(), times.end()) * 1e3, bytes / static_cast<double>(networks_.size()));
  }

  Host& host_;
  const Place& place_;
  Heightfield terrain_;
  BoostRouter reference_;
  std::vector<std::uint32_t> networks_;
  std::uint32_t largest_ = 0;  // Its label is its first cell.
  std::mt19937 random_{7};     // NOLINT(bugprone-random-generator-seed): every run has the same work.
};

void run() {
  const std::string corpus = testing::corpus_folder();
  if (corpus.empty()) throw Failure(failed("these benchmarks need real terrain; set WAYSIDE_CORPUS"));
  Host host({.user_plugins = false, .configuration = Configuration()});
  Results results;
  for (const Place& place : places) {
    const Request request{.source = corpus + "/generators/terrain/" + place.file,
                          .parameters = {{"cell_size", Numbers{{place.cell_size.x, place.cell_size.y}}}}};
    Trial(host, place, *host.load<Heightfield>(request)).run(results);
  }
  const double to_mean_us = 1e6 / places.size();
  for (const auto& [name, times] : results)
    print_ratio(name.c_str(), times.ours * to_mean_us, times.theirs * to_mean_us, "us");
}

}  // namespace
}  // namespace wayside::bench

int main() try { wayside::bench::run(); } catch (const std::exception& problem) {
  std::fprintf(stderr, "%s\n", problem.what());
  return 1;
}
