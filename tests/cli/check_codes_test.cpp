// `check --only` and `--ignore`.
#include <wayside/notation/codes.hpp>

#include "cli/program.hpp"

namespace wayside::testing {
namespace {

using ::testing::AllOf;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

class CheckCodes : public ProgramTest {
 protected:
  // The map has a near miss, a duplicate and a stray point, and no templates.
  CheckCodes() {
    std::filesystem::copy_file("sdk/samples/sage/valley.map", scratch / "valley.map");
    write("faulty.csv", "CreateMeshBuilder\nCube, 1\nAddFace, 0, 1, 9\n");
  }
  [[nodiscard]] Ran check(const std::string& words) const {
    return shell("wayside check valley.map faulty.csv " + words);
  }
};

TEST(DiagnosticCode, IsOneSmallWordInBracketsAtTheEnd) {
  EXPECT_EQ(code_of("too short [mitre]"), "mitre");
  EXPECT_EQ(code_of("[a] and [b-2_c]"), "b-2_c");
  EXPECT_EQ(with_code("too short", "mitre"), "too short [mitre]");
  for (const char* none :
       {"", "]", "a]", "[a]", "x []", "x[a]", "at [200]", "at [a, b]", "no [Object]", "x [a] y", "x [_a]"}) {
    EXPECT_EQ(code_of(none), "") << none;
  }
}

TEST_F(CheckCodes, OnlyListsAndCountsTheNamedCodes) {
  const Ran ran = check("--only near_miss,duplicate");
  EXPECT_EQ(ran.status, 0);
  EXPECT_THAT(ran.out, AllOf(HasSubstr("together [near_miss]\n"), EndsWith("delete it [duplicate]\n")));
  EXPECT_THAT(ran.err, AllOf(StartsWith("2 files checked: 0 errors, 0 warnings, 2 notes; "),
                             EndsWith(" more left out\nby code: 1 duplicate, 1 near_miss\n")));
  EXPECT_EQ(check("--only near_miss --only duplicate").out, ran.out);
}

TEST_F(CheckCodes, APluginsIdStandsForAllThatItReports) {
  const Ran only = check("--only bve-object");
  EXPECT_EQ(only.status, 1);
  EXPECT_THAT(only.out, AllOf(StartsWith("faulty.csv:3: error: "), Not(HasSubstr("valley"))));
  EXPECT_THAT(only.err, EndsWith("by code: 1 bve-object\n"));
  EXPECT_EQ(check("--ignore sage-map").out, only.out);
  EXPECT_EQ(check("--ignore bve-object").status, 0);
  EXPECT_THAT(check("--only sage-map --ignore duplicate").out,
              AllOf(HasSubstr("[near_miss]"), Not(HasSubstr("[duplicate]"))));
}

TEST_F(CheckCodes, JsonIsFilteredAndNamesTheCodeEvenFromAWorker) {
  EXPECT_THAT(check("--json --only stray_point --isolate all").out,
              AllOf(HasSubstr(R"("plugin":"sage-map","code":"stray_point"}]})"), Not(HasSubstr("near_miss")),
                    HasSubstr(R"("diagnostics":[]})")));
}

TEST_F(CheckCodes, AFileThatGivesNoResultIsNeverLeftOut) {
  write("cut.map", "CkMp\x04");
  const Ran ran = shell("wayside check cut.map --ignore sage-map");
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.out, StartsWith("cut.map: error: "));
}

TEST_F(CheckCodes, AMistakenCodeIsPointedOut) {
  EXPECT_THAT(check("--only near_mis").err, HasSubstr("no problem has the code 'near_mis'; did you mean 'near_miss'?"));
  for (const char* words : {"--only ''", "--only a,,b", "--ignore a,", "--ignore 'a, b'"}) {
    EXPECT_EQ(check(words).status, 2) << words;
  }
}

}  // namespace
}  // namespace wayside::testing
