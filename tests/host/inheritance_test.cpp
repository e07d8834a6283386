#include <wayside/object.hpp>

#include "support/stage.hpp"

namespace wayside::testing {
namespace {

using ::testing::HasSubstr;

/// An `.obj` places the files that it names. The plugins of `.skin` and `.note` have the inherited path `pack`.
class Inheritance : public StageInBothModes {
 protected:
  Inheritance() {
    add({"placer", "place", 0, loader("object", "obj")});
    add({"follower", "follow", 0, loader("note", "list")});
    add({.id = "notes", .more = "[parameters.pack]\ntype = 'path'\ninherit = true\n[parameters.own]\ntype = 'path'"});
    add({"skins", "place", 0, loader("object", "skin"), "[parameters.pack]\ntype = 'path'\ninherit = true"});
    add({"plain", "answer", 0, loader("note", "plain")});
    write("x.skin", "");
    write("inner.obj", "x.skin");
    write("outer.obj", "inner.obj");
  }
  static std::string got(const Result<Content>& note, const std::string& name) {
    return note ? std::string(Parameters::from(note->child("parameters")).text(name)) : trail(note);
  }
  Content first_placed(const Content& object) { return *host().resolve(Placements(object).reference(0)); }
  static std::string stamp_in(const Content& object) {
    return std::string(Parameters::from(Placements(object).reference(0).child("inherited")).text("pack"));
  }
  /// Makes the name `name` inherited too, so that the trail of a note shows it.
  void inherit_names() {
    write("plugins/declarer/plugin.toml",
          "format = 1\nid = 'declarer'\nversion = '1'\nlibrary = 'x.so'\n" +
              loader("note", "none", "[parameters.name]\ntype = 'text'\ninherit = true"));
  }
};
WAYSIDE_IN_BOTH_MODES(Inheritance);

TEST_P(Inheritance, AValueReachesWhatPluginsLoadAndNoOtherRequest) {
  inherit_names();
  write("top.list", "mid.list");
  write("mid.list", "a.note");
  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(trail(load("top.list", {.parameters = {{"name", "red"}}})), "top.list(mid.list(red))");
    EXPECT_EQ(trail(load("top.list")), "top.list(mid.list(notes))");
    EXPECT_EQ(trail(load("top.list", {.parameters = {{"name", "blue"}}})), "top.list(mid.list(blue))");
  }
}

TEST_P(Inheritance, ItTravelsWithLazyReferencesAndWhatItCannotChangeIsShared) {
  const Content modded = first_placed(*load("outer.obj", {.parameters = {{"pack", scratch / "packs/red"}}}));
  const Content plain = first_placed(*load("outer.obj"));
  EXPECT_EQ(stamp_in(modded), scratch / "packs/red");
  EXPECT_EQ(stamp_in(plain), "");
  EXPECT_EQ(modded.child("mesh"), plain.child("mesh"));
  // The plugin that declares it gets it, and so runs again.
  EXPECT_NE(first_placed(modded).child("mesh"), first_placed(plain).child("mesh"));
}

TEST_P(Inheritance, AScopeAppliesToItsSourceAloneAndARequestsOwnValueWins) {
  write("other.obj", "x.skin");
  write("settings/c.toml",
        "[[scope]]\nsource = '**/INNER.obj'\nparameters = { pack = 'red' }\n"
        "[[scope]]\nsource = '../*.note'\nparameters = { own = 'mine', name = 'scoped' }");
  options.configuration = *Configuration::read(scratch / "settings/c.toml");
  configuration().isolate = GetParam();
  EXPECT_EQ(stamp_in(first_placed(*load("outer.obj", {.parameters = {{"pack", scratch / "blue"}}}))),
            scratch / "settings/red");
  EXPECT_EQ(stamp_in(*load("inner.obj", {.parameters = {{"pack", scratch / "blue"}}})), scratch / "blue");
  EXPECT_EQ(stamp_in(*load("other.obj")), "");
  EXPECT_EQ(trail(load("a.note")), "scoped");
  EXPECT_EQ(got(load("a.note"), "own"), scratch / "settings/mine");
}

TEST_P(Inheritance, AScopeWithAnUnknownParameterIsReported) {
  add_scope(configuration(), "*.obj", {{"pakc", "x"}});
  EXPECT_THAT(host().problems().at(0).message, HasSubstr("unknown parameter 'pakc'; did you mean 'pack'?"));
}

TEST_P(Inheritance, AScopesValueThatNoPluginCouldTakeIsReportedAtItsLineAndLeftOut) {
  write("plugins/maker/plugin.toml",
        "format = 1\nid = 'maker'\nversion = '1'\nlibrary = 'x.so'\ngenerator.name = 'g'\n"
        "parameters.slope.type = 'number'");
  write("c.toml", "[[scope]]\nsource = '**'\nparameters = { pack = true, slope = 1, name = 'scoped' }");
  options.configuration = *Configuration::read(scratch / "c.toml");
  configuration().isolate = GetParam();
  const std::vector<Diagnostic> problems = host().problems();
  ASSERT_EQ(problems.size(), 2U);
  EXPECT_THAT(to_string(problems[0]), HasSubstr("c.toml:3: error: "));
  EXPECT_THAT(problems[0].message, HasSubstr("'pack' must be a path, not true"));
  EXPECT_THAT(problems[1].message, HasSubstr("no loader has the parameter 'slope'"));
  EXPECT_EQ(trail(load("a.note")), "scoped");
}

TEST_P(Inheritance, AnInheritedPathStartsWhereItWasWrittenThoughAnotherPluginHasItsNameAsText) {
  add({"other", "answer", 0, loader("note", "other"), "[parameters.pack]\ntype = 'text'"});
  write("settings/c.toml", "[[scope]]\nsource = 'inner.obj'\nparameters = { pack = 'red' }");
  options.configuration = *Configuration::read(scratch / "settings/c.toml");
  configuration().isolate = GetParam();
  EXPECT_EQ(stamp_in(*load("inner.obj")), scratch / "settings/red");
  EXPECT_EQ(stamp_in(*load("outer.obj", {.parameters = {{"pack", "blue"}}})),
            (std::filesystem::current_path() / "blue").generic_string());
  write("x.other", "");
  EXPECT_EQ(got(load("x.other", {.parameters = {{"pack", "blue"}}}), "pack"), "blue");
}

TEST_P(Inheritance, APluginsConfiguredValueTravelsToo) {
  write("y.skin", "x.skin");
  configuration().plugins["skins"].parameters.set("pack", scratch / "configured");
  EXPECT_EQ(stamp_in(*load("y.skin")), scratch / "configured");
  EXPECT_EQ(stamp_in(*load("y.skin", {.parameters = {{"pack", scratch / "given"}}})), scratch / "given");
}

TEST_P(Inheritance, APathStartsWhereItWasWritten) {
  add({"override", "wrap", 1});
  add({"own", "answer", 0, loader("note", "own"), "[parameters.data]\ntype = 'path'\ndefault = 'data/table'"});
  write("x.own", "");
  EXPECT_EQ(got(load("a.note", {.parameters = {{"own", "here"}}}), "own"),
            (std::filesystem::current_path() / "here").generic_string());
  EXPECT_EQ(got(load("x.own"), "data"), scratch / "plugins/own/data/table");
}

TEST_P(Inheritance, AParameterThatNothingUsedGetsAWarning) {
  write("x.plain", "");
  EXPECT_THAT(messages(load("x.plain", {.parameters = {{"own", "x"}}})),
              HasSubstr("x.plain: warning: the parameter 'own' had no effect"));
  EXPECT_THAT(messages(load("x.plain", {.parameters = {{"pack", "x"}}})), HasSubstr("'pack' had no effect"));
  EXPECT_EQ(messages(load("x.plain", {.parameters = {{"own", "x"}}, .hints = true})), "");
  EXPECT_EQ(messages(load("a.note", {.parameters = {{"own", "x"}, {"pack", "x"}}})), "");
  EXPECT_EQ(messages(load("outer.obj", {.parameters = {{"pack", "x"}}})), "");
}

TEST_P(Inheritance, UnderARootAPluginReadsItsOwnFolderAndNoOthers) {
  add({"looker", "look", 0, loader("note", "look")});
  options.root = scratch / "addon";
  write("plugins/plugin.toml", "format = 1\nid = 'around-them-all'\nversion = '1'\n[types.t]");
  write("plugins/looker/data", "mine");
  write("plugins/notes/data", "theirs");
  write("plugins/placer/part.skin", "");
  write("addon/x.look", "../plugins/looker/data ../plugins/notes/data");
  write("addon/x.obj", "../plugins/placer/part.skin");
  EXPECT_EQ(trail(load("addon/x.look")), "[data=mine][it lies outside the root folder " + options.root + "]");
  EXPECT_TRUE(first_placed(*load("addon/x.obj")).is(Object::type_name));
  EXPECT_THAT(trail(load("plugins/placer/part.skin", {.kind = "object", .hints = true})),
              HasSubstr("outside the root"));
}

}  // namespace
}  // namespace wayside::testing
