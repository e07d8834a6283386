#include <thread>

#include <wayside/notation/names.hpp>
#include <wayside/object.hpp>
#include <wayside/sound.hpp>
#include <wayside/texture.hpp>

#include "cli/program.hpp"

namespace wayside::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* plate = "CreateMeshBuilder\nAddVertex,0,0,0\nAddVertex,0,1,0\nAddVertex,1,1,0\nAddFace,0,1,2\n";

/// A route with a fir of one triangle and a sign, and a mod that makes the fir a cube and the sign's face two texels.
class Mod : public ProgramTest {
 protected:
  Mod() {
    options.bundled_plugins = true;
    options.plugin_folders.clear();
    write("Railway/Route/line.csv",
          "With Structure\n.FreeObj(0) Trees\\Fir1.csv\n.FreeObj(1) sign.csv\n.FreeObj(2) post.csv\nWith Track\n"
          "10,.FreeObj 0;0;5,.FreeObj 0;1;-5,.FreeObj 0;2;-7\n");
    write("Railway/Object/Trees/Fir1.csv", plate);
    write("Railway/Object/sign.csv", std::string(plate) + "LoadTexture,face.png\nSetDecalTransparentColor,0,0,255\n");
    write("Railway/Object/post.csv", std::string(plate) + "LoadTexture,wood.png\n");
    write("mod/oak.csv", "CreateMeshBuilder\nCube,1,1,1\n");
    write("mod/mod.toml", "format = 1\n" + rule("**/trees/fir*.csv", "oak.csv") + rule("face.png", "new.png"));
    write_picture("Railway/Object/face.png", {{9, 9, 9, 255}});
    write_picture("Railway/Object/wood.png", {{7, 7, 7, 255}});
    write_picture("mod/new.png", {{255, 0, 0, 255}, {0, 0, 255, 255}});
  }
  static std::string rule(const std::string& match, const std::string& with) {
    return "[[replace]]\nmatch = '" + match + "'\nwith = '" + with + "'\n";
  }
  void write_picture(const std::string& name, const std::vector<Pixel8>& row) const {
    Host own(options);
    TextureBuilder<> picture(own, static_cast<std::uint32_t>(row.size()), 1);
    std::copy(row.begin(), row.end(), picture.pixels().begin());
    own.save({.source = scratch / name, .input = *picture.seal()}).value();
  }
  [[nodiscard]] Request modded() const { return {.parameters = {{"replace", scratch / "mod/mod.toml"}}}; }

  /// The triangles of each object, and the alphas of its texture. `traces` gets that of each request.
  std::string look(const Request& request, std::vector<Trace>* traces = nullptr) {
    const CallOptions call{.trace = traces != nullptr};
    const auto traced = [&](auto outcome) {
      if (traces != nullptr) traces->push_back(*outcome.trace());
      return *outcome;
    };
    const Placements placed = traced(host().traverse(*load("Railway/Route/line.csv", request), call)).placements();
    std::string seen;
    for (std::size_t i = 0; i < placed.size(); ++i) {
      const Object object(placed[i].reference.wrapped());
      seen += std::to_string(object.mesh().triangles().size());
      if (const Reference picture = object.material(0).texture) {
        for (const Pixel8 texel : traced(host().resolve<Texture>(picture, call)).to_pixels8(0))
          seen += texel[3] == 0 ? "-" : "#";
      }
      seen += ' ';
    }
    return seen;
  }
};

class ModInBothModes : public Mod, public ::testing::WithParamInterface<bool> {};
WAYSIDE_IN_BOTH_MODES(ModInBothModes);

/// How often a plugin really loaded a file.
int loads_in(const std::vector<Trace>& traces, const std::string& plugin, const std::string& file) {
  int count = 0;
  for (const Trace& trace : traces) {
    const bool of_file = trace.request.starts_with("load") && trace.request.find(file) != std::string::npos;
    count += loads_in(trace.calls, plugin, file);
    for (const TraceStep& step : trace.steps) {
      count += loads_in(step.calls, plugin, file);
      count += of_file && step.plugin == plugin && step.verdict == Verdict::answered ? 1 : 0;
    }
  }
  return count;
}

TEST_P(ModInBothModes, EightThreadsNeverSeeTheOthersResultAndTheRestIsDecodedOnce) {
  configuration().isolate = GetParam();
  host();
  std::array<std::vector<Trace>, 8> traces;
  std::vector<std::jthread> threads;
  threads.reserve(traces.size());
  for (std::size_t i = 0; i < traces.size(); ++i) {
    threads.emplace_back([&, i] {
      for (int round = 0; round < 5; ++round) {
        EXPECT_EQ(look(i % 2 == 0 ? modded() : Request(), &traces[i]), i % 2 == 0 ? "12 1#- 1# " : "1 1# 1# ");
      }
    });
  }
  threads.clear();
  std::vector<Trace> all;
  for (const auto& each : traces) all.insert(all.end(), each.begin(), each.end());
  EXPECT_EQ(loads_in(all, "image", "wood.png"), 1);
  EXPECT_EQ(loads_in(all, "bve-object", "post.csv"), 1);
  EXPECT_EQ(loads_in(all, "bve-object", "sign.csv"), 1);
}

TEST_P(ModInBothModes, ItReloadsWhenTheTableChanges) {
  configuration().isolate = GetParam();
  EXPECT_EQ(look(modded()), "12 1#- 1# ");
  write("mod/mod.toml", "format = 1\n" + rule("post.csv", "oak.csv"));
  EXPECT_THAT(host().poll_changes(), ElementsAre(scratch / "mod/mod.toml"));
  EXPECT_EQ(look(modded()), "1 1# 12 ");
}

TEST_F(Mod, APatternForEveryFileReplacesOnlyThoseOfItsKindAndNotItsOwn) {
  write("mod/mod.toml", "format = 1\n" + rule("**", "oak.csv"));
  EXPECT_EQ(look(modded()), "12 12 12 ");
  write("mod/mod.toml", "format = 1\n" + rule("**", "oak.csv") + rule("**", "new.png"));
  host().poll_changes();
  EXPECT_EQ(load("Railway/Object/wood.png", modded())->as<Texture>()->width(), 2);
}

TEST_F(Mod, TheFirstRuleThatMatchesWinsWithOrWithoutWildcards) {
  write("mod/two.csv", std::string(plate) + plate);
  const auto triangles = [&](const std::string& first, const std::string& second) {
    write("mod/mod.toml",
          "format = 1\n" + rule("other/fir1.csv", "two.csv") + rule(first, "oak.csv") + rule(second, "two.csv"));
    Request request = modded();
    request.source = scratch / "Railway/Object/Trees/Fir1.csv";
    return Host(options).load<Object>(request)->mesh().triangles().size();
  };
  EXPECT_EQ(triangles("fir?.csv", "fir1.csv"), 12);
  EXPECT_EQ(triangles("trees\\FIR1.CSV", "fir*"), 12);
  EXPECT_EQ(triangles("fir1.csv/.", "fir1.csv"), 12);
  EXPECT_EQ(triangles("fir2.csv", "fir1.csv"), 2);
}

TEST_F(Mod, ItReachesSoundsTrainsAndARecipesStep) {
  for (const std::uint32_t rate : {8000U, 11025U}) {
    const Sound sound =
        *Builder(host(), "sound").value("channels", 1U).value("rate", rate).value("samples", 0.F).seal<Sound>();
    host().save({.source = scratch / (rate == 8000 ? "horn.wav" : "mod/bell.wav"), .input = sound}).value();
  }
  write("mod/mod.toml",
        "format = 1\n" + rule("horn.wav", "bell.wav") + rule("railcar/*.csv", "oak.csv") + rule("fir1.csv", "oak.csv"));
  EXPECT_EQ(load("horn.wav", modded())->value<std::uint32_t>("rate"), 11025);

  Request train = modded();
  train.source = "sdk/samples/railcar";
  const Placements parts = host().traverse(*host().load(train))->placements();
  ASSERT_FALSE(parts.empty());
  for (std::size_t i = 0; i < parts.size(); ++i)
    EXPECT_EQ(Object(parts[i].reference.wrapped()).mesh().triangles().size(), 12);

  write("mod/r.toml",
        "format = 1\n[[step]]\nload = '../Railway/Route/line.csv'\nparameters = { replace = 'mod.toml' }");
  EXPECT_EQ(Object(host().traverse(*load("mod/r.toml"))->placements()[0].reference.wrapped()).mesh().triangles().size(),
            12);
}

TEST_F(Mod, ABadTableGetsItsLineAndNoOutput) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"format = 1\n[[replace]]\nmatch = 'a'\nwiht = 'b'", "mod.toml:4: error: unknown key 'wiht'"},
           {"format = 1\n\n[[replace]]\nmatch = 'a'", "mod.toml:3: error: 'with' is missing"},
           {"format = 1\n[[replace]]\nmatch = \"trees\\oak\"", "mod.toml:3: error: this is not valid TOML"},
           {"format = 2", "mod.toml:1: error: format 2 needs a later version"}}) {
    write("mod/mod.toml", text);
    const Ran ran = shell("wayside convert Railway/Route/line.csv -p replace=mod/mod.toml -o out.json");
    EXPECT_THAT(ran.err, HasSubstr(message));
    EXPECT_EQ(ran.status, 1);
    EXPECT_FALSE(exists("out.json"));
  }
}

TEST_F(Mod, CheckNamesTheRulesThatMatchedNothingAndAMissingFile) {
  write("mod/mod.toml", read("mod/mod.toml") + rule("birch.csv", "oak.csv") + rule("wood.png", "gone.png"));
  write("c.toml", "[[scope]]\nsource = 'line.csv'\nparameters = { replace = 'mod/mod.toml' }");
  for (const std::string how : {"-p replace=mod/mod.toml", "--config c.toml"}) {
    const Ran ran = shell("wayside check Railway/Route/line.csv " + how);
    EXPECT_EQ(ran.status, 1);
    EXPECT_THAT(ran.out,
                AllOf(HasSubstr("mod/mod.toml:9: warning: the rule for 'birch.csv' matched nothing"),
                      HasSubstr("mod/mod.toml:12: error: there is no file"), Not(HasSubstr("for 'face.png'"))));
  }
}

TEST_F(Mod, ExplainFollowsReferencesAndSaysWhatWasReplaced) {
  EXPECT_THAT(shell("wayside explain Railway/Route/line.csv --follow -p replace=mod/mod.toml").out,
              AllOf(HasSubstr("\nRailway/Object/face.png: texture, by replace\n  mod/mod.toml:6: note: "),
                    HasSubstr("\nRailway/Object/wood.png: texture, by image\n")));
}

TEST(PathPattern, MatchesAsTheManualSays) {
  const auto matches = [](const char* pattern, const char* path) {
    return PathPattern(pattern, "/Mods/m[1]").matches(path);
  };
  EXPECT_TRUE(matches("**/trees/fir*.csv", "/a/Trees/FIR12.csv"));
  EXPECT_TRUE(matches("trees\\fir?.csv", "/a/trees/fir\u00C9.csv"));
  EXPECT_TRUE(matches("\u00C9*", "/e\u0301te"));
  EXPECT_TRUE(matches("/a/**/c", "/a/c"));
  EXPECT_TRUE(matches("train/**", "/x/train"));
  EXPECT_TRUE(matches("./*.csv", "/mods/m[1]/a.csv"));
  EXPECT_TRUE(matches("../b/*", "/mods/b/x"));
  EXPECT_FALSE(matches("fir.csv", "/a/douglas-fir.csv"));
  EXPECT_FALSE(matches("trees/*.csv", "/trees/old/fir.csv"));
  EXPECT_FALSE(matches("/trees/*", "/a/trees/fir"));
  EXPECT_FALSE(matches("./*.csv", "/other/a.csv"));
  EXPECT_FALSE(matches("*a*a*a*a*a*a*a*a*a*a*a*a*b", ("/" + std::string(4000, 'a')).c_str()));
}

}  // namespace
}  // namespace wayside::testing
