#include "support/stage.hpp"

namespace wayside::testing {
namespace {

using ::testing::HasSubstr;

class Declared : public StageInBothModes {
 protected:
  Declared() {
    add({.id = "plugin", .capability = "[[generator]]\nname = 'echo'", .more = R"(
      [parameters]
      seed = { type = "integer", default = 1, min = 0 }
      width = { type = "number", min = 1, max = 30, unit = "metres" }
      on = { type = "boolean" }
      label = { type = "text" }
      wrap = { type = "text", choices = ["none", "both"] }
      cell = { type = "numbers", length = 2 }
      links = { type = "numbers", columns = 4 }
      tags = { type = "texts" }
      water = { type = "color" }
      ground = { type = "content", kind = "note" })"});
    add({"notes"});
  }
  Outcome<Content> generate(const std::string& name, const std::string& text) {
    return host().generate({.kind = "echo", .parameters = *parse_parameter(name, text)});
  }
  /// The value that the plugin gets for `-p name=text`, or else the error.
  std::string arrives(const std::string& name, const std::string& text) {
    const auto made = generate(name, text);
    return made ? to_string(*Parameters::from(made->child("parameters")).find(name)) : made.error().message;
  }
};
WAYSIDE_IN_BOTH_MODES(Declared);

TEST_P(Declared, ValuesArriveInTheirDeclaredTypes) {
  EXPECT_EQ(arrives("seed", "9007199254740993"), "9007199254740993");
  EXPECT_EQ(arrives("seed", "7.0"), "7");
  EXPECT_EQ(arrives("on", "true"), "true");
  EXPECT_EQ(arrives("label", "1252"), "\"1252\"");
  EXPECT_EQ(arrives("label", "3#4.png"), "\"3#4.png\"");
  EXPECT_EQ(arrives("label", "2020-01-01"), "\"2020-01-01\"");
  EXPECT_EQ(arrives("label", ""), "\"\"");
  EXPECT_EQ(arrives("cell", "[68.3, 92]"), "[68.3, 92]");
  EXPECT_EQ(arrives("links", "[1,2,3,4]"), "[[1, 2, 3, 4]]");
  EXPECT_EQ(arrives("links", "[]"), "[]");
  EXPECT_EQ(arrives("tags", "one"), "[\"one\"]");
  EXPECT_EQ(arrives("water", "#0080fF"), "[0, 128, 255]");
  const Parameters got = Parameters::from(generate("width", "7")->child("parameters"));
  EXPECT_NE(got.find("width")->get<double>(), nullptr);
  EXPECT_EQ(got.integer("seed"), 1);
  EXPECT_FALSE(got.contains("on"));
}

TEST_P(Declared, AWrongValueSaysWhatIsWanted) {
  EXPECT_EQ(arrives("seed", "1.5"), "parameter 'seed' must be a whole number, not 1.5");
  EXPECT_EQ(arrives("width", "31"), "parameter 'width' must be from 1 to 30 (metres), not 31");
  EXPECT_EQ(arrives("width", "7,5"),
            "parameter 'width' must be a number, not \"7,5\"; write numbers like 1500 or 0.5: with a point and no "
            "comma, spaces, quotes or leading zeros");
  EXPECT_THAT(arrives("width", "nan"), HasSubstr("must be finite"));
  EXPECT_THAT(arrives("on", "yes"), HasSubstr("true or false"));
  EXPECT_THAT(arrives("wrap", "boht"), HasSubstr("did you mean 'both'?"));
  EXPECT_THAT(arrives("cell", "[1]"), HasSubstr("a list of 2 numbers"));
  EXPECT_THAT(arrives("links", "[[1,2,3]]"), HasSubstr("a list of lists of 4 numbers"));
  EXPECT_THAT(arrives("water", "#00f"), HasSubstr("a colour such as #0000ff"));
  EXPECT_THAT(parse_parameter("links", "[[1,2],[3]]").error().message, HasSubstr("equally long"));
}

TEST_P(Declared, AMisspeltNameGetsASuggestion) {
  EXPECT_EQ(arrives("sede", "1"), "unknown parameter 'sede'; did you mean 'seed'?");
  EXPECT_THAT(arrives("seed.x", "1"), HasSubstr("'seed' takes no content"));
  EXPECT_TRUE(host().generate({.kind = "echo", .parameters = {{"sede", 1}}, .hints = true}));
}

TEST_P(Declared, APathForContentIsLoadedWithItsDottedKeys) {
  const auto made = generate("ground", "{ source = '" + note + "', name = 'inner' }");
  const Parameters got = Parameters::from(made->child("parameters"));
  EXPECT_EQ(got.content("ground").text("trail"), "inner");
  EXPECT_FALSE(got.contains("ground.name"));
  EXPECT_THAT(made.dependencies(), ::testing::ElementsAre(note));
  EXPECT_THAT(trail(generate("ground", "{ source = '" + note + "', nmae = 'x' }")), HasSubstr("did you mean 'name'?"));
}

TEST_P(Declared, ContentMustBeOfTheDeclaredKind) {
  const auto with = [&](const Content& ground) {
    return trail(host().generate({.kind = "echo", .parameters = {{"ground", ground}}}));
  };
  EXPECT_THAT(with(*make_bytes(host(), "x")), HasSubstr("must be content of kind 'note', not 'bytes'"));
  EXPECT_EQ(with(*host().register_content({note})), "plugin");
}

TEST_P(Declared, AnOverrideNeedsNoCopyOfTheSchemaAndKeepsItsDefaultsToItself) {
  add({"override", "wrap", 1, "[[generator]]\nname = 'echo'"});
  const auto made = generate("width", "7");
  EXPECT_EQ(trail(made), "override > plugin");
  EXPECT_EQ(Parameters::from(made->child("parameters")).number("width"), 7);
  EXPECT_EQ(trail(generate("name", "given")), "given > given");
}

TEST_P(Declared, ARequiredParameterIsAskedFor) {
  add({.id = "needy",
       .capability = "[[generator]]\nname = 'needy'",
       .more = "[parameters.map]\ntype = 'text'\nrequired = true\nhelp = 'The map'"});
  EXPECT_EQ(host().generate({.kind = "needy"}).error().message, "'needy' needs the parameter 'map': The map");
}

}  // namespace
}  // namespace wayside::testing
