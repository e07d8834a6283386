#include <future>
#include <latch>
#include <set>
#include <thread>

#include <wayside/host/resolving.hpp>
#include <wayside/parallel.hpp>
#include <wayside/plugin.hpp>

#include "support/stage.hpp"

namespace wayside::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class OwnExecutor : public Stage {
 protected:
  /// Submits while the one thread is held up, so that all of it is waiting at once.
  std::string order_of(const std::function<void(const std::function<void(char, double, std::stop_token)>&)>& submit) {
    configuration().limits.threads = 1;
    std::string order;
    std::promise<void> release;
    std::promise<void> done;
    host().executor().submit([held = release.get_future().share()] { held.wait(); }, 100, {});
    submit([&](char name, double priority, std::stop_token cancel) {
      host().executor().submit([&order, name] { order += name; }, priority, std::move(cancel));
    });
    host().executor().submit([&] { done.set_value(); }, -100, {});
    release.set_value();
    done.get_future().wait();
    end_host();
    return order;
  }
};

TEST_F(OwnExecutor, HigherPrioritiesRunFirstAndEqualOnesInOrder) {
  EXPECT_EQ(order_of([](const auto& submit) {
              submit('c', 1, {});
              submit('a', 2.5, {});
              submit('d', 1, {});
              submit('b', 2, {});
            }),
            "abcd");
}

TEST_F(OwnExecutor, CancelledWorkIsDropped) {
  EXPECT_EQ(order_of([](const auto& submit) {
              const std::stop_source stop;
              submit('a', 0, {});
              submit('x', 0, stop.get_token());
              submit('b', 0, {});
              stop.request_stop();
            }),
            "ab");
}

TEST_F(OwnExecutor, AsManyRunAtOnceAsTheLimitSays) {
  configuration().limits.threads = 3;
  std::latch met(4);
  for (int i = 0; i < 3; ++i) host().executor().submit([&] { met.arrive_and_wait(); }, 0, {});
  met.arrive_and_wait();
  EXPECT_TRUE(met.try_wait());
  end_host();
}

/// Sums the numbers below 40 by a loop in a loop, or fails at those of `bad`.
class Summer final : public v1::IPlugin {
  Result<Content> generate(v1::IHost& host, const Request& request) override {
    const std::vector<double> bad = request.parameters.numbers("bad").values;
    std::atomic<std::uint64_t> sum = 0;
    parallel_for(host, 8, [&](std::size_t outer) {
      parallel_for(host, 5, [&](std::size_t inner) {
        const std::size_t number = 5 * outer + inner;
        if (std::find(bad.begin(), bad.end(), number) != bad.end())
          throw Failure(failed("bad " + std::to_string(number)));
        (void)host.progress(0.5, std::string(current_plugin_call().plugin));
        sum += number;
      });
    });
    return Builder(host, "note").text("trail", std::to_string(sum)).seal();
  }
};

/// It keeps the work that it gets, and runs none.
class IdleExecutor final : public Executor {
 public:
  void submit(std::function<void()> work, double /*priority*/, std::stop_token /*cancel*/) override {
    kept.push_back(std::move(work));
  }
  std::vector<std::function<void()>> kept;
};

class SharedLoop : public Stage {
 protected:
  SharedLoop() {
    options.linked_plugins = {
        {"format = 1\nid = 'summer'\nversion = '1'\n[[generator]]\nname = 'sum'", plugin_entry<Summer>}};
    configuration().limits.threads = 4;
  }
  Outcome<Content> sum(std::vector<double> bad = {}, CallOptions call = {}) {
    call.cache = false;
    return host().generate({.kind = "sum", .parameters = {{"bad", Numbers{std::move(bad)}}}, .hints = true}, call);
  }
};

TEST_F(SharedLoop, NestedLoopsDoEachIndexOnceAndEachThreadKnowsItsPlugin) {
  std::set<std::string> stages;
  for (int round = 0; round < 50; ++round) {
    EXPECT_EQ(trail(sum({}, {.progress = [&](double, std::string_view stage) { stages.emplace(stage); }})), "780");
  }
  EXPECT_THAT(stages, ElementsAre("summer"));
  EXPECT_EQ(current_plugin_call().plugin, "");
}

TEST_F(SharedLoop, TheLowestFailureIsTheResult) {
  for (int round = 0; round < 50; ++round) EXPECT_THAT(trail(sum({31, 7, 8})), HasSubstr("bad 7"));
}

TEST_F(SharedLoop, CancellingStartsNoMore) {
  const std::stop_source stop;
  int begun = 0;
  const auto cancel = [&](double, std::string_view) { ++begun, stop.request_stop(); };
  EXPECT_EQ(sum({}, {stop.get_token(), cancel}).status(), Status::cancelled);
  EXPECT_LE(begun, 5);  // The caller and four threads.
}

TEST_F(SharedLoop, AnEmbeddersExecutorGetsTheWorkAndMayBeLateWithIt) {
  const auto executor = std::make_shared<IdleExecutor>();
  set_executor(options, executor);
  EXPECT_EQ(&host().executor(), executor.get());
  EXPECT_EQ(trail(sum()), "780");
  EXPECT_EQ(executor->kept.size(), 3 * (1 + 8));
  for (const auto& work : executor->kept) work();
}

TEST_F(SharedLoop, ATraversalOnManyThreadsGivesWhatOneGives) {
  add({"placer", "place", 0, loader("object", "obj")});
  std::string names;
  for (int i = 0; i < 100; ++i) names += write(std::to_string(i) + ".obj", i % 10 == 0 ? "gone.obj" : "") + " ";
  write("top.obj", names);
  const auto wide = host().traverse(*load("top.obj"));
  configuration().limits.threads = 1;
  host().configure(configuration());
  const auto narrow = host().traverse(*load("top.obj"));
  EXPECT_EQ(wide->placements().size(), 91);
  EXPECT_EQ(digest(*wide), digest(*narrow));
  EXPECT_EQ(messages(wide), messages(narrow));
}

class InBackground : public Stage {
 protected:
  std::vector<Reference> notes(int count) {
    std::vector<Reference> references;
    references.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) {
      references.push_back(*host().register_content({write(std::to_string(i) + ".note", std::to_string(i))}));
    }
    return references;
  }
};

TEST_F(InBackground, EachReferenceGivesOneResult) {
  add({"notes"});
  Resolving resolving(host(), notes(30));
  std::set<std::size_t> seen;
  while (const auto next = resolving.wait()) {
    EXPECT_EQ(next->content->text("text"), std::to_string(next->index));
    seen.insert(next->index);
    EXPECT_EQ(resolving.remaining(), 30 - seen.size());
  }
  EXPECT_EQ(seen.size(), 30);
}

TEST_F(InBackground, TakingNeverLoadsAndWorkMayComeAfterTheHostIsGone) {
  add({"notes"});
  const auto executor = std::make_shared<IdleExecutor>();
  set_executor(options, executor);
  {
    Resolving resolving(host(), notes(2));
    EXPECT_FALSE(resolving.take());
    executor->kept.at(1)();
    EXPECT_EQ(resolving.take().value().index, 1);
  }
  end_host();
  executor->kept.at(0)();
}

TEST_F(InBackground, CancellingEndsWhatIsUnderWayAndWhatWaits) {
  add({"patient", "wait"});
  const std::stop_source stop;
  Resolving resolving(host(), notes(9), 0, {stop.get_token()});
  stop.request_stop();
  for (int i = 0; i < 9; ++i) EXPECT_EQ(resolving.wait().value().content.status(), Status::cancelled);
  EXPECT_FALSE(resolving.wait());
}

}  // namespace
}  // namespace wayside::testing
