// Each conformance check, against a plugin that fails that check alone.
#include "cli/program.hpp"

namespace wayside::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

class Validate : public ProgramTest {
 protected:
  /// The one line that says what failed.
  std::string fault_of(const Part& part, const std::string& more = {}) {
    add(part);
    write("plugins/" + part.id + "/samples/a.note", "hello");
    const Ran ran = shell("wayside validate plugins -q " + more);
    EXPECT_EQ(ran.status, 1) << ran.err;
    EXPECT_EQ(std::count(ran.out.begin(), ran.out.end(), '\n'), 1) << ran.out;
    return ran.out;
  }
};

TEST_F(Validate, ASoundPluginPassesEveryCheck) {
  add({.id = "sound", .capability = "concurrent = true\n" + loader("note", "note")});
  const Ran ran = shell("wayside validate plugins --samples .");
  EXPECT_EQ(ran.status, 0);
  EXPECT_THAT(ran.out, ::testing::EndsWith("\n8 passed, 0 failed, 0 skipped\n"));
}

TEST_F(Validate, ChecksWithNothingToTrySayThatTheyAreSkipped) {
  add({"untried"});
  EXPECT_THAT(shell("wayside validate plugins").out, HasSubstr("untried: determinism: skipped: "));
  EXPECT_THAT(shell("mkdir none; wayside validate none").err, HasSubstr("there is no plugin.toml here"));
}

TEST_F(Validate, AMisspeltIdDoesNotPassForWantOfChecks) {
  add({"sound"});
  const Ran ran = shell("wayside validate plugins --use suond");
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err, HasSubstr("did you mean 'sound'?"));
}

TEST_F(Validate, AMisspeltKeyFailsManifest) {
  EXPECT_THAT(fault_of({.id = "bad", .capability = loader("note", "note", "overide = true")}),
              HasSubstr("manifest: failed: plugins/bad/plugin.toml:8"));
}

TEST_F(Validate, ADeclaredRoleWithNoTableFailsInterfaces) {
  EXPECT_THAT(fault_of({.id = "bad", .capability = "[[generator]]\nname = 'x'", .library = test_library("plain-c")}),
              StartsWith("bad: interfaces: failed: the manifest declares a generator"));
}

TEST_F(Validate, AnExtraExportFailsSymbols) {
  EXPECT_THAT(fault_of({.id = "bad", .library = test_library("extra_symbol")}),
              ::testing::ContainsRegex("^bad: symbols: failed: .*shared_by_accident"));
}

TEST_F(Validate, ACrashOnACutOffFileFailsBadInput) {
  EXPECT_EQ(fault_of({"bad", "fragile"}),
            "bad: bad input: failed: it crashed (Segmentation fault) while reading a.note cut off after 3 bytes\n");
}

TEST_F(Validate, ReadingTheClockFailsDeterminism) {
  add({"bad", "clock"});
  EXPECT_THAT(shell("wayside validate plugins --samples .").out,
              HasSubstr("bad: determinism: failed: loading a.note gives another result"));
}

TEST_F(Validate, GoingOnWhenCancelledFailsCancellation) {
  EXPECT_THAT(fault_of({"bad", "stubborn"}), StartsWith("bad: cancellation: failed: loading a.note goes on"));
}

TEST_F(Validate, SharedStateFailsConcurrency) {
  EXPECT_THAT(fault_of({"bad", "count-calls", 0, "concurrent = true\n" + loader("note", "note")}),
              StartsWith("bad: concurrency: failed: "));
}

TEST_F(Validate, AnUnreleasedRecordFailsLeaks) {
  EXPECT_EQ(fault_of({"bad", "leak"}),
            "bad: leaks: failed: loading a.note leaves 1 more records unreleased each time\n");
}

TEST_F(Validate, AHangMeetsTheTimeOut) {
  add({"bad", "hang"});
  EXPECT_THAT(shell("wayside validate plugins --timeout 0.5").out,
              HasSubstr("bad: bad input: failed: it gave no answer in 0.5 s"));
}

}  // namespace
}  // namespace wayside::testing
