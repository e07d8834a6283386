// What is left on the disk and said on the terminal when things go wrong.
#include <unistd.h>

#include "cli/program.hpp"

namespace wayside::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

class Output : public ProgramTest {
 protected:
  Output() {
    write("big.csv", "CreateMeshBuilder\nCylinder, 500, 1, 1, 1\n");
    write("out/old.glb", "old");
  }
  void TearDown() override { std::filesystem::permissions(scratch / "out", std::filesystem::perms::owner_all); }

  void expect_untouched(const std::string& words) const {
    EXPECT_EQ(shell("ls -A out").out, "old.glb\n") << words;
    EXPECT_EQ(read("out/old.glb"), "old") << words;
  }

  const Texts exports{"convert big.csv -o out/old.glb", "convert big.csv -o out/old.glb -o out/new.json",
                      "convert big.csv -o out/old.glb --isolate all",
                      "generate terrain -p width=17 -p height=17 -o out/old.glb",
                      "new out/deeper/mine --template loader"};
};

TEST_F(Output, AFullDiskLeavesTheOldFileWholeAndNothingBesideIt) {
  for (const std::string& words : exports) {
    // The messages go through a pipe, which the limit does not bind.
    const Ran ran = shell("set -o pipefail; (ulimit -f 1; exec wayside " + words + ") 2>&1 | cat");
    EXPECT_EQ(ran.status, 1) << words;
    EXPECT_THAT(ran.out, HasSubstr("error: cannot write it: File too large")) << words;
    expect_untouched(words);
  }
}

TEST_F(Output, AReadOnlyFolderLeavesTheOldFileWhole) {
  const std::string as_anyone = geteuid() == 0 ? "setpriv --bounding-set=-dac_override " : "";
  if (shell("chmod a-w out; " + as_anyone + "test ! -w out").status != 0)
    GTEST_SKIP() << "this user may write anywhere";
  for (const std::string& words : exports) {
    const Ran ran = shell(as_anyone + "wayside " += words);
    EXPECT_EQ(ran.status, 1) << words;
    EXPECT_THAT(ran.err, AllOf(StartsWith("out/"), HasSubstr(": Permission denied"))) << words;
    expect_untouched(words);
  }
}

TEST_F(Output, ASignalCancelsEveryCommandWith130) {
  add({"patient", "wait", 0, loader("note", "note") + "\n[[generator]]\nname = 'echo'"});
  for (const auto& [signal, words] :
       std::vector<std::pair<std::string, std::string>>{{"INT", "convert a.note -o out/old.glb"},
                                                        {"TERM", "convert a.note -o out/old.glb --isolate all"},
                                                        {"TERM", "generate echo -o out/old.glb --json"},
                                                        {"INT", "explain a.note --json"},
                                                        {"INT", "inspect a.note --json"},
                                                        {"HUP", "check a.note"}}) {
    std::string script = std::string(waiting) + "set -m; env --default-signal wayside " + words;
    script.append(" -v --plugins plugins &\nuntil_said \"plugin 'patient'\" 1; kill -").append(signal);
    const Ran ran = shell(script + " $!; wait $!");
    EXPECT_EQ(ran.status, 130) << words;
    EXPECT_THAT(ran.err, HasSubstr("wayside: cancelled")) << words;
    expect_untouched(words);
  }
}

TEST_F(Output, AFullOrClosedStandardOutputFails) {
  for (const std::string words :
       {"inspect big.csv >/dev/full", "inspect big.csv --json --isolate all >&-", "plugins >&-", "--version >/dev/full",
        "convert --help >&-", "convert big.csv -o x.glb --json --watch >/dev/full"}) {
    const Ran ran = shell("wayside " + words);
    EXPECT_EQ(ran.status, 1) << words;
    EXPECT_THAT(ran.err, HasSubstr("cannot write to standard output")) << words;
  }
}

TEST_F(Output, MessagesForAClosedStandardErrorGoNowhereElse) {
  const Ran ran = shell("wayside inspect big.csv --isolate all -v <&- 2>&-");
  EXPECT_EQ(ran.status, 0);
  EXPECT_THAT(ran.out, HasSubstr("triangles"));
}

TEST_F(Output, NamesStayTextInEveryCommand) {
  // An escape, a line's end, DEL, the C1 form of an escape, a change of direction, and a byte that is not UTF-8.
  // NOLINTNEXTLINE(misc-misleading-bidirectional): it is spelt in escapes.
  write("odd/a\x1b[2J\n\x7f\xC2\x9B\xE2\x80\xAE\xFF\"<é>.csv",
        "CreateMeshBuilder\nCube, 1\nLoadTexture, \x1b]0;x\a.png\n");
  for (const std::string words : {"inspect odd/*", "check odd", "explain -v odd/*", "convert odd/* -o 'out/{}.glb'"}) {
    const Ran text = shell("wayside " + words + " 2>&1");
    EXPECT_THAT(text.out, HasSubstr(R"(odd/a\x1b[2J\x0a\x7f\xc2\x9b\xe2\x80\xae\xff"<é>.csv)")) << words;
    const Ran json = shell("wayside " + words + " --json");
    EXPECT_THAT(json.out, StartsWith(R"({"file":"odd/a\u001b[2J\n\u007f\u009b\u202e�\"<é>.csv",)")) << words;
    EXPECT_EQ(std::count(json.out.begin(), json.out.end(), '\n'), 1) << words;
    for (const char* raw : {"\x1b", "\a", "\x7f", "\x9B", "\xAE", "\xFF"}) {
      EXPECT_THAT(text.out + json.out, Not(HasSubstr(raw))) << words;
    }
  }
}

TEST_F(Output, NamesThatLookLikeListsOrOptionsAreFiles) {
  write("[a,b]/box.csv", "CreateMeshBuilder\nCube, 1\n");
  write("-v.csv", "CreateMeshBuilder\nCube, 1\n");
  EXPECT_THAT(shell("wayside check '[a,b]' big.csv -- -v.csv").err, StartsWith("3 files checked: 0 errors"));
}

TEST_F(Output, NewQuotesItsFolderForTheShell) {
  EXPECT_THAT(shell("wayside new \"Ann's work/mine\" --template loader").out,
              HasSubstr(R"(cd 'Ann'\''s work/mine' &&)"));
}

TEST_F(Output, CheckUnderARootTellsNothingOfWhatLiesOutside) {
  write("secret/hidden.csv", "CreateMeshBuilder\nPassword, 1\n");
  write("addon/sly.csv", "CreateMeshBuilder\nCube, 1\nLoadTexture, ..\\SECRET\\hidden.csv\n");
  std::filesystem::create_directory_symlink("../secret", scratch / "addon/door");
  EXPECT_THAT(shell("wayside check addon").out, HasSubstr("Password"));
  for (const std::string more : {"", "--isolate all"}) {
    const Ran ran = shell("wayside check addon --root addon " + more);
    EXPECT_THAT(ran.out, AllOf(HasSubstr("addon/door: error: it lies outside the root"), Not(HasSubstr("Password")),
                               Not(HasSubstr("door/hidden"))));
  }
}

}  // namespace
}  // namespace wayside::testing
