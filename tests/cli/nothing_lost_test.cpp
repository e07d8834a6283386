// No command loses a file, or fails in silence.
#include "cli/program.hpp"

namespace wayside::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class NothingLost : public ProgramTest {
 protected:
  NothingLost() { std::filesystem::copy("sdk/samples/hut", scratch.path()); }

  void expect_refused(const std::string& words, const std::string& kept, const std::string& reason) {
    const std::string before = read(kept);
    const Ran ran = shell("wayside " + words);
    EXPECT_EQ(ran.status, 1) << words;
    EXPECT_THAT(ran.err, HasSubstr(reason)) << words;
    EXPECT_TRUE(read(kept) == before) << words;
  }
};

TEST_F(NothingLost, AFileThatTheResultWasMadeFromIsNotWrittenOver) {
  const std::string reason = "the result was made from this file";
  ASSERT_EQ(shell("wayside convert hut.b3d -o hut.glb; ln -s hut.glb link.glb").status, 0);
  write("r.toml", "format = 1\n[[place]]\nobject = 'hut.glb'\nat = [0, 0, 0]");
  expect_refused("convert r.toml -o hut.glb", "hut.glb", reason);
  expect_refused("convert r.toml -o link.glb", "hut.glb", reason);
  ASSERT_EQ(shell("wayside generate territories -o map.png").status, 0);
  expect_refused("convert map.png --as territories -o map.png", "map.png", reason);
  if (!std::filesystem::exists(build_folder() / "bin/wayside-viewer")) return;
  for (const std::string input : {"brick.png", "hut.b3d"})
    expect_refused("render " + input + " -o brick.png", "brick.png", reason);
}

TEST_F(NothingLost, TheNamedInputMayBeWrittenBackAsTheSameKind) {
  EXPECT_EQ(shell("wayside convert brick.png -o brick.png").status, 0);
  EXPECT_EQ(shell("wayside convert hut.b3d -o hut.glb && wayside convert hut.glb -o hut.glb").status, 0);
}

TEST_F(NothingLost, TerrainPastALimitFailsTheExportAndTheCheck) {
  write("r.toml", "format = 1\n[[step]]\ngenerate = 'terrain'\n[[place]]\nobject = 'hut.b3d'\nat = [5, 5]");
  write("small.toml", "[limits]\nvertices = 1000");
  write("old.glb", "old");
  expect_refused("convert r.toml -o old.glb --config small.toml", "old.glb", "limits.vertices");
  const Ran checked = shell("wayside check r.toml --config small.toml");
  EXPECT_EQ(checked.status, 1);
  EXPECT_THAT(checked.out, AllOf(HasSubstr("r.toml: error: 'terrain-model' could not"), HasSubstr("limits.vertices")));
}

TEST_F(NothingLost, AFileThatNobodyReadsIsSaidToBeWhatItSeems) {
  write("manual.dat", "%PDF-1.4\n");
  EXPECT_THAT(
      shell("wayside inspect manual.dat").err,
      AllOf(HasSubstr("this seems to be PDF document, and no installed plugin reads it"), Not(HasSubstr("color-key"))));
  add({"packs", "answer", 0, "[[archive]]\nextensions = ['pack']"});
  write("addon.pack", "a=1");
  EXPECT_THAT(shell("wayside inspect addon.pack --plugins plugins").err,
              HasSubstr("this is an archive, so name a file in it"));
}

TEST_F(NothingLost, CheckCountsWhatItCouldNotJudge) {
  for (const char* name : {"addon/a.PDF", "addon/b.pdf", "addon/LICENCE"}) write(name, "%PDF-1.4\n");
  const std::string counts = "3 files not judged, since no plugin reads them: 2 .pdf, 1 with no extension";
  EXPECT_THAT(shell("wayside check addon").err,
              AllOf(HasSubstr(counts), HasSubstr("addon: warning: no file here was judged")));
  EXPECT_THAT(shell("cp brick.png addon; wayside check addon -p encoding=cp932 2>&1").out,
              AllOf(HasSubstr(counts), Not(HasSubstr("warning:"))));
}

TEST_F(NothingLost, APluginThatCannotBeUsedIsNotListedAsHealthy) {
  add({.id = "gone", .library = "gone.so"});
  add({.id = "unlinked", .library = test_library("undefined_symbol")});
  add({"healthy"});
  const std::string list = shell("wayside plugins --plugins plugins | grep 'cannot be used'").out;
  EXPECT_THAT(list, AllOf(HasSubstr("gone.so is missing"), HasSubstr("undefined symbol"), Not(HasSubstr("healthy"))));
}

TEST_F(NothingLost, ACrashNamesThePluginAndTheFile) {
  add({"override", "wrap", 1});
  add({"crasher", "trap"});
  EXPECT_THAT(shell("ulimit -c 0; wayside inspect a.note --plugins plugins").err,
              HasSubstr("a.note: error: the plugin 'crasher' crashed (Aborted); with --isolate crasher"));
}

}  // namespace
}  // namespace wayside::testing
