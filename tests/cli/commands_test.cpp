#include "cli/program.hpp"

namespace wayside::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

class Command : public ProgramTest {
 protected:
  Command() {
    write("box.csv", "CreateMeshBuilder\nCube, 1, 2, 3\n");
    write("faulty.csv", "CreateMeshBuilder\nCube, 1\nAddFace, 0, 1, 9\n");
  }
};

TEST_F(Command, InspectPrintsOneJsonLineForEachFileInOrder) {
  const Ran ran = shell("wayside inspect box.csv gone.csv faulty.csv --json --use bve-object --jobs 3");
  EXPECT_EQ(ran.status, 1);
  EXPECT_EQ(ran.err, "");
  // A box of 2 by 4 by 6 has an area of 2 * (8 + 12 + 24).
  EXPECT_THAT(
      ran.out,
      StartsWith(R"({"file":"box.csv","ok":true,"kind":"object","plugin":"bve-object","summary":{"triangles":12,)"
                 R"("area":88.0,"min":[-1.0,-2.0,-3.0],"max":[1.0,2.0,3.0],"textures":0,"animated":false},)"
                 R"("diagnostics":[]})"
                 "\n"
                 R"({"file":"gone.csv","ok":false,)"));
  EXPECT_THAT(ran.out, HasSubstr(R"("diagnostics":[{"severity":"error","file":"faulty.csv","line":3,)"));
  EXPECT_EQ(std::count(ran.out.begin(), ran.out.end(), '\n'), 3);
}

TEST_F(Command, AJsonExportIsWhatInspectPrints) {
  const Ran ran = shell("wayside convert faulty.csv -o out.json && wayside inspect faulty.csv --json");
  EXPECT_EQ(ran.status, 0);
  EXPECT_THAT(ran.err, StartsWith("faulty.csv:3: error: "));
  EXPECT_EQ(read("out.json"), ran.out);
}

TEST_F(Command, ConvertWritesEachOutputForEachFile) {
  EXPECT_EQ(
      shell("wayside convert box.csv faulty.csv -o '{}.glb' -o '{}.json' -p lists=false -p encoding=cp932").status, 0);
  EXPECT_THAT(read("box.glb"), StartsWith("glTF"));
  EXPECT_THAT(read("faulty.json"), HasSubstr("\"triangles\":12"));
}

TEST_F(Command, WrongUsageExitsWithTwoAndSaysWhat) {
  for (const auto& [words, said] : std::vector<std::pair<std::string, std::string>>{
           {"", "Usage:"},
           {"conver box.csv", "did you mean 'convert'?"},
           {"convert box.csv", "--output is required"},
           {"convert box.csv -o x.gbl", "the choices are .asc, .geojson, .glb,"},
           {"convert box.csv faulty.csv -o x.glb", "would be written twice"},
           {"convert box.csv -o x.glb -p encodng=x", "did you mean 'encoding'?"},
           {"convert box.csv -o x.glb -p compatibility=2", "must be true or false"},
           {"inspect box.csv -p encoding", "KEY=VALUE"},
           {"inspect box.csv --as objet", "did you mean 'object'?"},
           {"inspect box.csv --use bve-objet", "did you mean 'bve-object'?"},
           {"inspect box.csv --disable bve-objet", "did you mean 'bve-object'?"},
           {"inspect box.csv --isolate bve-objet", "did you mean 'bve-object'?"},
           {"inspect box.csv --priority image=high", "whole number"},
           {"inspect box.csv --jobs 0", "--jobs"},
           {"inspect box.csv --root nowhere", "--root takes a folder"},
           {"inspect box.csv --root ''", "--root: the value is empty"},
           {"inspect", "FILE is required"},
           {"generate terrain -p relief=1,5 -o x.glb", "with a point and no comma"},
           {"generate terrain -p cell_size=10,10 -o x.glb", "in square brackets"},
           {"validate . --root .", "takes no --as, --root"},
           {"generate nothing -o x.glb", "there is no generator 'nothing'"},
           {"plugins imag", "did you mean 'image'?"},
           {"new x --template lodaer", "did you mean 'loader'?"},
           {"new 'a b' --template loader", "cannot be a plugin's id"}}) {
    const Ran ran = shell("wayside " + words);
    EXPECT_EQ(ran.status, 2) << words;
    EXPECT_THAT(ran.err, HasSubstr(said)) << words;
  }
  EXPECT_FALSE(exists("x.glb"));
}

TEST_F(Command, EveryCommandHasHelpWithExamples) {
  for (const std::string command :
       {"convert", "generate", "inspect", "check", "explain", "plugins", "new", "validate"}) {
    const Ran ran = shell("wayside " + command + " --help");
    EXPECT_EQ(ran.status, 0);
    EXPECT_THAT(ran.out, HasSubstr("Examples:\n  wayside " + command));
  }
}

TEST_F(Command, CheckWalksFoldersDecodesTexturesAndListsEachProblemOnce) {
  for (const char* name : {"addon/a.csv", "addon/deep/b.csv"}) {
    write(name,
          "CreateMeshBuilder\nCube, 1\nLoadTexture, " + std::string(name[6] == 'a' ? "" : "../") + "broken.png\n");
  }
  write("addon/broken.png", "\x89PNG\r\n\x1A\n cut off");
  write("addon/readme.doc", "not content");
  std::filesystem::create_directory_symlink("..", scratch / "addon/deep/loop");
  const Ran folder = shell("wayside check addon");
  EXPECT_EQ(folder.status, 1);
  EXPECT_THAT(folder.out, StartsWith("addon/broken.png: error: "));
  EXPECT_THAT(folder.err, StartsWith("3 files checked: 1 error, "));
  EXPECT_THAT(shell("wayside check addon/a.csv").out, HasSubstr("addon/broken.png: error: "));
  EXPECT_EQ(shell("wayside check box.csv").status, 0);
  EXPECT_EQ(shell("wayside check addon/readme.doc").status, 1);
}

TEST_F(Command, ExplainShowsWhoWasAskedAndTheChain) {
  add({"mine", "pass", 500, loader("object", "csv")});
  const Ran ran = shell("wayside explain box.csv --plugins plugins");
  EXPECT_EQ(ran.status, 0);
  EXPECT_THAT(ran.out,
              AllOf(HasSubstr("\n  mine (object, priority 500): answered"), HasSubstr("\n    load next object "),
                    HasSubstr("bve-object (object, priority 100): answered"), HasSubstr(" ms]")));
  EXPECT_THAT(shell("wayside explain box.csv --plugins plugins --priority mine=1 --json").out, Not(HasSubstr("mine")));
}

TEST_F(Command, GenerateHandsOverParametersAndExports) {
  add({"maker", "answer", 0, "[[generator]]\nname = 'echo'"});
  add({"writer", "answer", 0, "[[exporter]]\nextensions = ['txt']"});
  EXPECT_EQ(shell("wayside generate echo --plugins plugins -p name=given -o out.txt").status, 0);
  EXPECT_EQ(read("out.txt"), "given from ");
}

TEST_F(Command, PluginsListsAllOrOneWithItsParameters) {
  EXPECT_THAT(shell("wayside plugins --disable image").out,
              AllOf(HasSubstr("bve-object"), HasSubstr("(disabled) BMP")));
  EXPECT_THAT(shell("wayside plugins bve-object").out,
              AllOf(HasSubstr("loader of object: .b3d, .csv"), HasSubstr("  encoding (text")));
}

TEST_F(Command, TheUsersConfigurationAppliesButTheCurrentFoldersNever) {
  write("config.toml", "[plugins.bve-object]\nenabled = false\n");
  add({"trap", "fail", 999, loader("object", "csv")});
  EXPECT_EQ(shell("WAYSIDE_PLUGIN_PATH=:.:plugins wayside inspect box.csv").status, 0);
  EXPECT_EQ(shell("wayside inspect box.csv --config config.toml").status, 1);
  write(".config/wayside/config.toml", "\nlimit = 1\n");
  EXPECT_THAT(shell("wayside inspect box.csv").err,
              HasSubstr("config.toml:2: error: unknown key 'limit'; did you mean 'limits'?"));
}

TEST_F(Command, AHomeThatIsNoFolderMeansNoSettings) {
  const Ran ran = shell("HOME=/dev/null wayside inspect box.csv");
  EXPECT_EQ(ran.status, 0);
  EXPECT_EQ(ran.err, "");
}

TEST_F(Command, WatchWritesAgainAfterAChangeAndSurvivesABadOne) {
  const Ran ran = shell(waiting + std::string(R"(wayside convert box.csv -o box.json --watch &
      until_said watching 1; cp box.json first.json; mv box.csv gone.csv
      until_said watching 2; { cat gone.csv; echo 'Cube, 1'; } > new; mv new box.csv
      until_said watching 3; kill $!; wait $!)"));
  EXPECT_EQ(ran.status, 0);
  EXPECT_THAT(ran.err, HasSubstr("box.csv: error: there is no such file"));
  EXPECT_THAT(read("first.json"), HasSubstr("\"triangles\":12,"));
  EXPECT_THAT(read("box.json"), HasSubstr("\"triangles\":24,"));
}

TEST_F(Command, IsolationContainsACrashAndTheOtherFilesGoOn) {
  add({"crasher", "crash"});
  const Ran ran = shell("wayside inspect a.note box.csv --plugins plugins --isolate crasher");
  EXPECT_EQ(ran.status, 1);
  EXPECT_EQ(ran.err, "a.note: error: the plugin 'crasher' crashed (Segmentation fault)\n");
  EXPECT_THAT(ran.out, HasSubstr("triangles      12"));
}

TEST_F(Command, NewTakesANameThatHoldsAPlaceholder) {
  ASSERT_EQ(shell("wayside new MyPlugin2 --template generator --lang python").status, 0);
  EXPECT_THAT(read("MyPlugin2/plugin.toml"), HasSubstr("id = \"MyPlugin2\"\n"));
  EXPECT_THAT(read("MyPlugin2/plugin.py"), HasSubstr("class MyPlugin2Plugin("));
}

TEST_F(Command, AScopesPatternMayStartFromTheHomeFolder) {
  write("deep/a.csv", "CreateMeshBuilder\nCube, 1 ; caf\xE9\n");
  write("settings/c.toml", "[[scope]]\nsource = '~/deep/'\nparameters = { encoding = 'no-such-encoding' }");
  EXPECT_THAT(shell("wayside inspect deep/a.csv --config settings/c.toml").err, HasSubstr("NO-SUCH-ENCODING"));
}

TEST_F(Command, NewFillsInTheNameAndOverwritesNothing) {
  EXPECT_EQ(shell("wayside new sub/night-windows/ --template override").status, 0);
  EXPECT_THAT(read("sub/night-windows/plugin.cpp"), HasSubstr("WAYSIDE_PLUGIN(NightWindowsPlugin)"));
  EXPECT_THAT(read("sub/night-windows/CMakeLists.txt"),
              AllOf(HasSubstr("(night-windows PRECOMPILE SOURCES plugin.cpp)"), Not(HasSubstr("@"))));
  EXPECT_EQ(shell("wayside new sub/night-windows --template loader --lang c").status, 1);
  EXPECT_FALSE(exists("sub/night-windows/plugin.c"));
}

}  // namespace
}  // namespace wayside::testing
