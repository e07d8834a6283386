#include "support/stage.hpp"

namespace wayside::testing {
namespace {

using ::testing::HasSubstr;

using Dispatch = StageInBothModes;
WAYSIDE_IN_BOTH_MODES(Dispatch);

TEST_P(Dispatch, HighestPriorityWinsAndIdBreaksTies) {
  add({"low", "answer", 1});
  add({"tied-b", "answer", 5});
  add({"tied-a", "answer", 5});
  const auto loaded = load("a.note");
  EXPECT_EQ(trail(loaded), "tied-a");
  EXPECT_EQ(loaded.plugin(), "tied-a");
  EXPECT_EQ(loaded->text("text"), "hello");
}

TEST_P(Dispatch, ConfigurationReordersAndDisables) {
  add({"first", "answer", 3});
  add({"second", "answer", 2});
  add({"third", "answer", 1});
  EXPECT_EQ(trail(load("a.note")), "first");
  configuration().plugins["first"].enabled = false;
  host().configure(configuration());
  EXPECT_EQ(trail(load("a.note")), "second");
  configuration().plugins["third"].priority = 9;
  host().configure(configuration());
  EXPECT_EQ(trail(load("a.note")), "third");
}

TEST_P(Dispatch, DecliningInProbeOrLoadMovesOn) {
  add({"early", "decline", 3});
  add({"late", "decline-late", 2});
  add({"taker", "answer", 1});
  EXPECT_EQ(trail(load("a.note")), "taker");
}

TEST_P(Dispatch, NoTakerListsWhoWasAsked) {
  add({"early", "decline", 3});
  add({"late", "decline-late", 2});
  add({"elsewhere", "answer", 1, loader("note", "other")});
  EXPECT_EQ(trail(load("a.note")),
            note + ": error: no plugin can load this; these were asked: early (not my sort), late (not after all)");
}

TEST_P(Dispatch, NoTakerSaysThatAFileIsEmpty) {
  add({"early", "decline"});
  write("empty.note", "");
  EXPECT_THAT(trail(load("empty.note")), HasSubstr("empty.note: error: the file is empty, and no plugin can load"));
}

TEST_P(Dispatch, FailedOverrideDoesNotFallThrough) {
  add({"broken", "fail", 2});
  add({"default", "answer", 1});
  const auto loaded = load("a.note");
  EXPECT_EQ(trail(loaded), note + ": error: at byte 12: the ink is dry");
  EXPECT_EQ(loaded.error().plugin, "broken");
}

TEST_P(Dispatch, FallingThroughWarnsAlsoOnACacheHit) {
  add({"broken", "fail", 2});
  add({"default", "answer", 1});
  configuration().fall_through = true;
  for (int round = 0; round < 2; ++round) {
    const auto loaded = load("a.note");
    EXPECT_EQ(trail(loaded), "default");
    EXPECT_THAT(messages(loaded),
                HasSubstr("warning: at byte 12: 'broken' failed, so the next plugin is used: the ink"));
  }
  EXPECT_EQ(messages(load("a.note", {.plugin = "default"})), "");
}

TEST_P(Dispatch, ThreeOverridesStackInPriorityOrder) {
  add({"b-middle", "wrap", 20});
  add({"c-top", "wrap", 30});
  add({"a-bottom", "wrap", 10});
  add({"default", "answer", 0});
  const auto loaded = load("a.note");
  EXPECT_EQ(trail(loaded), "c-top > b-middle > a-bottom > default");
  EXPECT_EQ(loaded.plugin(), "c-top");
  EXPECT_EQ(loaded->value<std::uint32_t>("depth"), 3);
}

TEST_P(Dispatch, OverridesOfEqualPriorityStackById) {
  add({"b", "wrap"});
  add({"a", "wrap"});
  add({"c", "answer"});
  EXPECT_EQ(trail(load("a.note")), "a > b > c");
}

TEST_P(Dispatch, NextWithNoTakerPassesUpToAnotherKind) {
  add({"override", "wrap", 9});
  add({"objects", "decline", 5});
  add({"routes", "place", 1, loader("object", "note")});
  write("empty.note", "");
  EXPECT_EQ(load("empty.note").plugin(), "routes");
}

TEST_P(Dispatch, DefaultProbeOfAnOverrideAsksNext) {
  add({.id = "c",
       .priority = 9,
       .capability = loader("note", "note", "override = true"),
       .library = test_library("plain-c")});
  add({"picky", "strict", 1});
  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(host().probe({note}).status(), Status::declined);
    EXPECT_EQ(host().probe({note, "note"}).plugin(), "c");
  }
}

TEST_P(Dispatch, NamingTheKindOrThePluginMakesAProbeGenerous) {
  add({"picky", "strict"});
  EXPECT_THAT(trail(load("a.note")), HasSubstr("picky (not plainly mine)"));
  EXPECT_EQ(trail(load("a.note", {.kind = "note"})), "picky");
  EXPECT_EQ(trail(load("a.note", {.plugin = "picky"})), "picky");
}

TEST_P(Dispatch, ExplicitOnlyWaitsForItsKindToBeNamed) {
  add({"shy", "place", 9, loader("object", "note", "explicit_only = true")});
  add({"usual"});
  write("empty.note", "");
  EXPECT_EQ(load("empty.note").plugin(), "usual");
  EXPECT_EQ(load("empty.note", {.kind = "object"}).plugin(), "shy");
}

TEST_P(Dispatch, ExtensionIgnoresCaseAndMagicNeedsNone) {
  add({"magic", "answer", 0, loader("note", "note", "magic = ['4D 41 47']")});
  write("B.NOTE", "x");
  write("c.dat", "MAGIC");
  write("d.dat", "MA");
  EXPECT_EQ(trail(load("B.NOTE")), "magic");
  EXPECT_EQ(trail(load("c.dat")), "magic");
  EXPECT_THAT(trail(load("d.dat")), HasSubstr("none claims its extension or first bytes"));
}

TEST_P(Dispatch, BytesWithANameAreASourceThroughAChain) {
  add({"override", "wrap", 1});
  add({"default"});
  const auto text_of = [&](std::string_view bytes) {
    return std::string(load("nowhere.note", {.input = *make_bytes(host(), bytes)})->text("text"));
  };
  EXPECT_EQ(text_of("one"), "one");
  EXPECT_EQ(text_of("two"), "two");
}

TEST_P(Dispatch, ANamedPluginServesOnlyTheTopLevel) {
  add({"high", "answer", 9});
  add({"override", "wrap", 5});
  add({"default"});
  EXPECT_EQ(trail(load("a.note", {.plugin = "override"})), "override > default");
  EXPECT_THAT(trail(load("a.note", {.plugin = "overide"})), HasSubstr("did you mean 'override'?"));
  EXPECT_THAT(trail(load("a.note", {.kind = "nite"})),
              HasSubstr("no plugin loads the kind 'nite'; did you mean 'note'?"));
}

TEST_P(Dispatch, APassedThroughResultIsTheVerySameRecord) {
  add({"override", "pass", 1});
  add({"default"});
  EXPECT_EQ(load("a.note")->record(), load("a.note", {.plugin = "default"})->record());
}

TEST_P(Dispatch, AProbeMayNotLoad) {
  add({"eager", "load-in-probe", 1});
  add({"default"});
  EXPECT_THAT(trail(load("a.note")), HasSubstr("a probe may read files and probe, but not load"));
}

TEST_P(Dispatch, VersionsOneAndTwoChainInBothDirections) {
  add({"first", "wrap", 9});
  add({.id = "second", .priority = 5, .library = test_library("plain-c")});
  EXPECT_EQ(trail(load("a.note")), "first > c1");
  EXPECT_EQ(host().describe({.source = note, .plugin = "second"})->text("title"), "header");

  add({"below", "place", 1, loader("object", "obj")});
  add({.id = "above", .priority = 5, .capability = loader("object", "obj"), .library = test_library("plain-c")});
  host().poll_changes();
  // The host answers for the version 1 plugin by loading.
  EXPECT_EQ(host().describe({write("one.obj", "")})->integer("triangles"), 1);
  EXPECT_EQ(load("one.obj").plugin(), "above");
}

TEST_P(Dispatch, DepthHasABudgetWhateverIsCached) {
  add({"diver", "descend"});
  configuration().limits.depth = 6;
  const auto dive = [&](int from) { return load("a.note", {.parameters = {{"n", from}, {"stop", 9}}, .hints = true}); };
  EXPECT_EQ(trail(dive(4)), "bottom");
  EXPECT_THAT(trail(dive(3)), HasSubstr("7 levels of chained calls are over the limit of 6"));
}

TEST_P(Dispatch, CallsThatMultiplyMeetTheirBudget) {
  add({"diver", "descend"});
  configuration().limits.calls = 500;
  const auto dive = [&](int stop) {
    return load("a.note", {.parameters = {{"fan", 4}, {"stop", stop}}, .hints = true});
  };
  EXPECT_EQ(trail(dive(4)), "bottom");  // 1 + 4 + 16 + 64 + 256 requests
  EXPECT_THAT(trail(dive(5)), HasSubstr("raise limits.calls"));
}

TEST_P(Dispatch, ProgressIsHeardAndCancellationStops) {
  add({"override", "wrap", 1});
  add({"patient", "wait"});
  const std::stop_source stop;
  std::string heard;
  const auto listen = [&](double fraction, std::string_view stage) {
    heard = std::to_string(fraction) + " " + std::string(stage);
    stop.request_stop();
  };
  EXPECT_EQ(load("a.note", {}, {stop.get_token(), listen}).status(), Status::cancelled);
  EXPECT_EQ(heard, "0.250000 waiting");
}

TEST_P(Dispatch, APluginsThreadsMayShareItsCall) {
  add({"threads", "threads"});
  add({"leaf", "answer", 0, loader("note", "leaf")});
  write("leaf.leaf", "green");
  const auto loaded = load("a.note");
  ASSERT_EQ(loaded.diagnostics().size(), 8) << messages(loaded);
  for (const Diagnostic& each : loaded.diagnostics()) EXPECT_EQ(each.message, "green");
}

TEST_P(Dispatch, AFloodOfDiagnosticsIsCutShort) {
  add({"noisy", "flood"});
  const auto loaded = load("a.note");
  ASSERT_EQ(loaded.diagnostics().size(), 10'001);
  EXPECT_THAT(loaded.diagnostics().back().message, HasSubstr("more problems than the 10000"));
}

TEST_P(Dispatch, TheTraceRecordsEveryDecision) {
  add({"elsewhere", "answer", 4, loader("note", "other")});
  add({"early", "decline", 3});
  add({"override", "wrap", 2});
  add({"default", "answer", 1});
  const auto loaded = load("a.note", {}, {.trace = true});
  const auto& steps = loaded.trace()->steps;
  ASSERT_EQ(steps.size(), 3);
  EXPECT_EQ(steps[0].verdict, Verdict::skipped);
  EXPECT_EQ(steps[1].reason, "not my sort");
  EXPECT_EQ(steps[2].verdict, Verdict::answered);
  ASSERT_EQ(steps[2].calls.size(), 2);
  EXPECT_THAT(steps[2].calls[1].request, HasSubstr("load next note"));
  EXPECT_EQ(steps[2].calls[1].steps.back().plugin, "default");
  EXPECT_EQ(load("a.note", {}, {.trace = true}).trace()->steps.back().verdict, Verdict::cached);
}

}  // namespace
}  // namespace wayside::testing
