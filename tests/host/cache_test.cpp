#include <atomic>
#include <latch>
#include <random>
#include <thread>

#include "support/stage.hpp"

namespace wayside::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

template <class Work>
void on_threads(std::size_t count, Work work) {
  std::latch start(static_cast<std::ptrdiff_t>(count));
  std::vector<std::jthread> threads;
  threads.reserve(count);
  for (std::size_t i = 0; i < count; ++i) threads.emplace_back([&, i] { start.arrive_and_wait(), work(i); });
}

using Cache = StageInBothModes;
WAYSIDE_IN_BOTH_MODES(Cache);

TEST_P(Cache, EverySpellingOfAFileHitsAndReplaysItsDiagnostics) {
  add({"plugin", "warn"});
  const auto first = load("a.note");
  for (const char* spelling : {"a.note", "A.Note", "x/../a.note", ".\\a.note"}) {
    const auto again = load(spelling);
    EXPECT_EQ(again->record(), first->record()) << spelling;
    EXPECT_EQ(messages(again), note + ":3: warning: mind the gap\n");
  }
  EXPECT_NE(load("a.note", {}, {.cache = false})->record(), first->record());
}

TEST_P(Cache, ParametersAreKeyedAfterDefaults) {
  add({"plugin"});
  const auto plain = load("a.note");
  EXPECT_EQ(load("a.note", {.parameters = {{"name", "plugin"}}})->record(), plain->record());
  EXPECT_EQ(trail(load("a.note", {.parameters = {{"name", "other"}}})), "other");
}

TEST_P(Cache, KeepsToItsBudgetAndPrefersWhatIsUsed) {
  add({"plugin"});
  configuration().limits.cache_bytes = 350'000;
  for (const char* name : {"1.note", "2.note", "3.note", "4.note"}) write(name, std::string(100'000, 'x'));
  const Content one = *load("1.note");
  const Content two = *load("2.note");
  load("3.note").value();
  EXPECT_EQ(load("1.note")->record(), one.record());
  load("4.note").value();
  EXPECT_EQ(load("1.note")->record(), one.record());
  EXPECT_NE(load("2.note")->record(), two.record());
}

TEST_P(Cache, AResultThatMetACycleDoesNotDependOnLoadOrder) {
  add({"follower", "follow"});
  write("x.note", "y.note");
  write("y.note", "x.note");
  EXPECT_EQ(trail(load("x.note")), "x.note(y.note(!))");
  EXPECT_EQ(trail(load("y.note")), "y.note(x.note(!))");
}

TEST_P(Cache, TopLevelRequestsShareOneLoadInFlight) {
  add({"plugin", "slow"});
  host();
  std::atomic<int> loads = 0;
  const CallOptions counting{.progress = [&](double, std::string_view) { ++loads; }};
  on_threads(6, [&](std::size_t) { EXPECT_EQ(trail(load("a.note", {}, counting)), "plugin"); });
  EXPECT_EQ(loads, 1);
}

TEST_P(Cache, AnInstanceServesOneCallAtATime) {
  add({"plugin", "count-calls"});
  host();
  on_threads(6, [&](std::size_t) { EXPECT_EQ(trail(load("a.note", {}, {.cache = false})), "1"); });
}

TEST_P(Cache, EightThreadsOnCyclicGraphsAgreeWithOne) {
  add({"follower", "follow"});
  add({"override", "pass", 1});
  constexpr std::size_t nodes = 6;
  // Each level of each thread's chain takes a process when isolated.
  const unsigned graphs = GetParam() ? 1 : 20;
  for (unsigned seed = 1; seed <= graphs; ++seed) {
    std::mt19937 random(seed);
    const auto name = [&](std::size_t node) { return std::to_string(seed) + "-" + std::to_string(node) + ".note"; };
    for (std::size_t node = 0; node < nodes; ++node) {
      // Nodes 0 to 2 form a ring, and the last is a leaf, which can be cached.
      write(name(node),
            node == nodes - 1 ? "" : name(node < 3 ? (node + 1) % 3 : nodes - 1) + " " + name(random() % nodes));
    }
    const auto outcome = [&](std::size_t node, bool cache) {
      const auto loaded = load(name(node), {}, {.cache = cache});
      return trail(loaded) + messages(loaded);
    };
    std::vector<std::string> alone;
    alone.reserve(nodes);
    for (std::size_t node = 0; node < nodes; ++node) alone.push_back(outcome(node, false));
    EXPECT_THAT(alone[0], HasSubstr("leads back to itself"));
    on_threads(8, [&](std::size_t thread) {
      for (std::size_t i = 0; i < nodes; ++i)
        EXPECT_EQ(outcome((thread + i) % nodes, true), alone[(thread + i) % nodes]);
    });
  }
}

TEST_P(Cache, ContentOutlivesItsHostAndPlugin) {
  add({"plugin"});
  const auto loaded = load("a.note");
  end_host();
  EXPECT_EQ(loaded->text("text"), "hello");
  EXPECT_THAT(loaded.dependencies(), ElementsAre(note));
}

using Reload = StageInBothModes;
WAYSIDE_IN_BOTH_MODES(Reload);

TEST_P(Reload, AChangedFileOutdatesExactlyWhatUsedIt) {
  add({"follower", "follow"});
  add({"leaves", "answer", 0, loader("note", "leaf")});
  const std::string leaf = write("x.leaf", "old");
  write("y.leaf", "other");
  write("uses.note", "x.leaf");
  write("unrelated.note", "y.leaf");
  const Content before = *load("x.leaf");
  const auto uses = load("uses.note");
  const Content unrelated = *load("unrelated.note");
  EXPECT_THAT(uses.dependencies(), ElementsAre(scratch / "uses.note", leaf));
  EXPECT_THAT(host().poll_changes(), IsEmpty());

  write("x.leaf", "newer");
  EXPECT_EQ(load("x.leaf")->text("text"), "old");
  EXPECT_THAT(host().poll_changes(), ElementsAre(leaf));
  EXPECT_EQ(load("x.leaf")->text("text"), "newer");
  EXPECT_NE(load("uses.note")->record(), uses->record());
  EXPECT_EQ(load("unrelated.note")->record(), unrelated.record());
  EXPECT_EQ(before.text("text"), "old");
  EXPECT_THAT(host().poll_changes(), IsEmpty());
}

TEST_P(Reload, AMissingFileThatAppearsIsAChange) {
  add({"looker", "look"});
  write("a.note", "LATE.txt");
  EXPECT_EQ(trail(load("a.note")), "[there is no such file or folder]");
  write("late.txt", "here");
  EXPECT_THAT(host().poll_changes(), ElementsAre(scratch / "LATE.txt"));
  EXPECT_EQ(trail(load("a.note")), "[late.txt=here]");
}

TEST_P(Reload, TheFilesOfAFailedLoadAreWatchedToo) {
  add({"placer", "place", 0, loader("object", "note")});
  EXPECT_FALSE(load("a.note"));
  write("a.note", "");
  EXPECT_THAT(host().poll_changes(), ElementsAre(note));
  EXPECT_TRUE(load("a.note"));
}

TEST_P(Reload, AListingIsOutdatedByNewNamesOnly) {
  add({"looker", "look"});
  write("a.note", "folder");
  write("folder/one", "");
  EXPECT_EQ(trail(load("a.note")), "<one>");
  std::filesystem::rename(write("draft", "replacement"), scratch / "folder/one");
  EXPECT_THAT(host().poll_changes(), IsEmpty());
  write("folder/two", "");
  EXPECT_THAT(host().poll_changes(), ElementsAre(scratch / "folder"));
  EXPECT_EQ(trail(load("a.note")), "<one><two>");
}

TEST_P(Reload, ARebuiltPluginServesTheNextRequestAndOthersStayCached) {
  const std::string library = scratch / "built.so";
  const auto build = [&](const std::string& edition) {
    std::filesystem::remove(library);
    std::filesystem::copy_file(test_library(edition), library);
  };
  build("plain-c");
  add({"override", "wrap", 1});
  add({.id = "changing", .library = library});
  add({"leaves", "answer", 0, loader("note", "leaf")});
  write("x.leaf", "");
  const auto old = load("a.note");
  const Content unrelated = *load("x.leaf");
  // A second host keeps the old code resident under the same name.
  Host other(options);
  EXPECT_EQ(trail(other.load(note)), "override > c1");

  build("plain-c-rebuilt");
  EXPECT_THAT(host().poll_changes(), ElementsAre(library));
  EXPECT_EQ(trail(load("a.note")), "override > c2");
  EXPECT_EQ(trail(old), "override > c1");
  EXPECT_EQ(load("x.leaf")->record(), unrelated.record());

  build("plain-c");
  host().poll_changes();
  EXPECT_EQ(trail(load("a.note")), "override > c1");
}

TEST_P(Reload, ANewManifestTakesPart) {
  add({"default"});
  EXPECT_EQ(trail(load("a.note")), "default");
  add({"override", "wrap", 1});
  EXPECT_THAT(host().poll_changes(), ElementsAre(scratch / "plugins/override/plugin.toml"));
  EXPECT_EQ(trail(load("a.note")), "override > default");
}

TEST_P(Reload, PollingAndConfiguringAreSafeDuringRequests) {
  add({"override", "wrap", 1});
  add({"default"});
  host();
  on_threads(4, [&](std::size_t thread) {
    for (int round = 0; round < (GetParam() ? 3 : 30); ++round) {
      if (thread == 0) host().configure(configuration());
      if (thread == 1) host().poll_changes();
      EXPECT_EQ(trail(load("a.note")), "override > default");
    }
  });
}

}  // namespace
}  // namespace wayside::testing
