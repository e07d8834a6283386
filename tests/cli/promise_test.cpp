// The flags and JSON keys of the first release. Later ones may add to these, and remove none.
#include <nlohmann/json.hpp>

#include "cli/program.hpp"

namespace wayside::testing {
namespace {

using ::testing::HasSubstr;
using Json = nlohmann::json;

Texts words_of(const std::string& text) {
  std::istringstream words(text);
  return {std::istream_iterator<std::string>(words), {}};
}

class Promise : public ProgramTest {
 protected:
  Promise() { write("faulty.csv", "CreateMeshBuilder\nCube, 1\nAddFace, 0, 1, 9\n"); }

  /// Each of `keys` is `pointer:type`, and must be in the first line that the command prints.
  void expect_keys(const std::string& words, const std::string& keys) const {
    const std::string out = shell("wayside " + words + " --json").out;
    const Json line = Json::parse(out.substr(0, out.find('\n')));
    for (const std::string& key : words_of(keys)) {
      const Json::json_pointer pointer("/" + key.substr(0, key.find(':')));
      ASSERT_TRUE(line.contains(pointer)) << words << ": " << key;
      EXPECT_EQ(line.at(pointer).type_name(), key.substr(key.find(':') + 1)) << words << ": " << key;
    }
  }
};

TEST_F(Promise, EveryCommandKeepsItsFlags) {
  const std::string shared =
      " --as -p,--parameter --plugins --use --disable --priority --isolate --config --root -j,--jobs --json"
      " -v,--verbose -q,--quiet";
  const std::string camera =
      " --size --track --station --camera --look-at --angle --fov --distance --time --night --wireframe --blocks";
  std::map<std::string, std::string> flags{{"convert", "-o,--output --watch" + shared},
                                           {"generate", "-o,--output" + shared},
                                           {"inspect", shared},
                                           {"check", shared},
                                           {"explain", shared},
                                           {"plugins", shared},
                                           {"new", "--template --lang"},
                                           {"validate", "--samples --timeout" + shared}};
  if (std::filesystem::exists(build_folder() / "bin/wayside-viewer")) {
    flags["view"] = camera + shared;
    flags["render"] = "-o,--output --overlay" + camera + shared;
  }
  for (const auto& [command, promised] : flags) {
    const std::string help = shell("wayside " + command + " --help").out;
    for (const std::string& flag : words_of(promised)) EXPECT_THAT(help, HasSubstr("\n  " + flag + " ")) << command;
  }
  EXPECT_EQ(shell("wayside --version").out, "wayside " + std::string(version()) + "\n");
}

TEST_F(Promise, ReportsKeepTheirKeys) {
  const std::string outcome = "file:string ok:boolean plugin:string diagnostics:array ";
  const std::string problem = outcome +
                              "diagnostics/0/severity:string diagnostics/0/file:string diagnostics/0/line:number "
                              "diagnostics/0/message:string diagnostics/0/plugin:string ";
  expect_keys("inspect faulty.csv", problem + "kind:string summary:object");
  expect_keys("inspect gone.csv", problem);
  expect_keys("convert faulty.csv -o x.glb", problem);
  expect_keys("check faulty.csv", problem);
  expect_keys("generate terrain -p width=3 -p height=3 -o x.json", outcome);
  add({"failer", "fail"});
  expect_keys("inspect a.note --plugins plugins", problem + "diagnostics/0/offset:number");
  expect_keys("explain faulty.csv",
              problem +
                  "trace/request:string trace/seconds:number trace/calls:array trace/steps/0/plugin:string "
                  "trace/steps/0/kind:string trace/steps/0/priority:number trace/steps/0/verdict:string "
                  "trace/steps/0/reason:string trace/steps/0/seconds:number trace/steps/0/calls:array");
}

TEST_F(Promise, PluginsAndValidateKeepTheirKeys) {
  add({"mine", "answer", 0, loader("note", "note"),
       "[parameters.a]\ntype = 'number'\ndefault = 1\nmin = 0\nmax = 2\nunit = 'm'\n"
       "[parameters.aa]\ntype = 'text'\nchoices = ['x']\n[parameters.ab]\ntype = 'content'\nkind = 'note'\n"});
  expect_keys("plugins mine --plugins plugins",
              "id:string version:string description:string enabled:boolean isolated:boolean manifest:string "
              "capabilities/0/role:string capabilities/0/name:string capabilities/0/kinds:array "
              "capabilities/0/extensions:array capabilities/0/priority:number capabilities/0/explicit_only:boolean "
              "capabilities/0/override:boolean parameters/0/name:string parameters/0/type:string "
              "parameters/0/required:boolean parameters/0/help:string parameters/0/default:number "
              "parameters/0/min:number parameters/0/max:number parameters/0/unit:string parameters/1/choices:array "
              "parameters/2/kind:string");
  expect_keys("validate plugins", "plugin:string check:string result:string detail:string");
}

}  // namespace
}  // namespace wayside::testing
