// Declaring a type, and what sealing then refuses.
#include <wayside/plugin.hpp>
#include <wayside/roads.hpp>
#include <wayside/types.hpp>

#include "support/stage.hpp"

namespace wayside::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using Pair = std::array<std::uint32_t, 2>;

constexpr std::string_view fence = R"([types.fence.arrays]
posts = { scalar = "f64", width = 3, required = true, space = "point" }
names = { scalar = "texts", length = "posts" }
rails = { scalar = "i32", width = 2, indexes = ["posts", ""] }
runs = { scalar = "u32", width = 2, ranges = "posts" }
depths = { scalar = "f32", nan = true }
height = { scalar = "f64", length = 1 }
[types.fence.children]
gate = { type = "fence", single = true }
)";

class Declaring : public Stage {
 protected:
  /// The text starts on line 4.
  void declare(const std::string& id, std::string_view text) const {
    write("plugins/" + id + "/plugin.toml", "format = 1\nid = '" + id + "'\nversion = '1'\n" + std::string(text));
  }
  std::string problems() {
    std::string all;
    for (const Diagnostic& problem : host().problems()) all += to_string(problem) + "\n";
    return all;
  }
  std::string problem_with(const std::string& array) {
    end_host();
    declare("a", "[types.t.arrays]\nxs = { scalar = 'f64' }\n" + array + "\n");
    return problems();
  }
  Builder two_posts(std::string_view type = "fence") {
    Builder builder(host(), type);
    builder.copy("posts", std::array{Vec3d{0, 0, 0}, Vec3d{1, 0, 0}});
    return builder;
  }
  static std::string refusal(const Builder& builder) {
    const Result<Content> sealed = builder.seal();
    return sealed ? "" : sealed.error().message;
  }
};

TEST_F(Declaring, SealingHoldsARecordToEachRule) {
  declare("a", fence);
  ASSERT_EQ(problems(), "");
  EXPECT_EQ(refusal(two_posts()
                        .texts("names", Texts{"a", ""})
                        .value("rails", std::array{1, -70})
                        .value("runs", Pair{1, 1})
                        .value("depths", std::nanf(""))
                        .add("gate", *two_posts().seal())),
            "");
  EXPECT_THAT(refusal(Builder(host(), "fence")), HasSubstr("the required array 'posts' is missing"));
  EXPECT_THAT(refusal(two_posts().value("posts", Vec3f())), HasSubstr("is of f32 x 3, but must be of f64 x 3"));
  EXPECT_THAT(refusal(two_posts().value("posts", Vec3d{0, std::nan(""), 0})), HasSubstr("'posts' holds a number that"));
  EXPECT_THAT(refusal(two_posts().value("depths", HUGE_VALF)), HasSubstr("'depths' holds a number that is not finite"));
  EXPECT_THAT(refusal(two_posts().texts("names", Texts{"a"})), HasSubstr("but must have 2, as 'posts' has"));
  EXPECT_THAT(refusal(two_posts().copy("height", std::array{1.0, 2.0})), HasSubstr("2 elements, but must have 1"));
  EXPECT_THAT(refusal(two_posts().value("rails", std::array{2, 0})), HasSubstr("uses index 2, but 'posts' has 2"));
  EXPECT_THAT(refusal(two_posts().value("rails", std::array{-1, 0})), HasSubstr("uses index -1"));
  EXPECT_THAT(refusal(two_posts().value("runs", Pair{1, UINT32_MAX})), HasSubstr("from index 1, but 'posts' has 2"));
  EXPECT_THAT(refusal(two_posts().add("gate", *make_bytes(host(), "x"))), HasSubstr("but must be 'fence'"));
  EXPECT_THAT(refusal(two_posts().add("gate", *two_posts().seal()).add("gate", *two_posts().seal())),
              HasSubstr("may have 1"));
}

TEST_F(Declaring, ASubtypeAddsToABaseFromAnotherPluginOrFromWayside) {
  declare("b", fence);
  declare("a",
          "[types.'fence/live'.arrays]\nvolts = { scalar = 'f32', length = 'posts', required = true }\n"
          "[types.'roads/lit'.arrays]\nlit = { scalar = 'u32', indexes = 'edges' }\n");
  ASSERT_EQ(problems(), "");
  EXPECT_EQ(refusal(two_posts("fence/live").copy("volts", std::array{1.F, 2.F})), "");
  EXPECT_THAT(refusal(two_posts("fence/live").value("volts", 1.F)), HasSubstr("as 'posts' has"));
  EXPECT_THAT(refusal(two_posts("fence/live").remove("posts")), HasSubstr("'posts' is missing"));
  EXPECT_EQ(refusal(Builder(host(), "fences")), "");
  EXPECT_THAT(refusal(Builder(host(), *make_roads(host(), {})).type("roads/lit").value("lit", 0U)),
              HasSubstr("but 'edges' has 0"));
}

TEST_F(Declaring, ASubtypeMayBeInstalledWithoutItsBase) {
  declare("a", "[types.'fence/live'.arrays]\nwire = { scalar = 'u32', indexes = 'posts', space = 'line' }\n");
  ASSERT_EQ(problems(), "");
  EXPECT_THAT(refusal(two_posts("fence/live").value("wire", 2U)), HasSubstr("but 'posts' has 2"));
}

TEST_F(Declaring, DeserializingValidatesToo) {
  const auto stored = serialize(*two_posts().value("posts", Vec3d{std::nan(""), 0, 0}).seal());
  ASSERT_TRUE(deserialize(host(), stored));
  end_host();
  declare("a", fence);
  EXPECT_THAT(deserialize(host(), stored).error().message, HasSubstr("not finite"));
}

TEST_F(Declaring, AMistakeGetsItsLine) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"ys = { scalar = 'float' }", "the choices are u8"},
      {"ys = { width = 3 }", "'scalar' is missing"},
      {"ys = 'f64'", "must be a table, such as"},
      {"post.top = { scalar = 'f64' }", "needs quotes: \"post.top\""},
      {"ys = { scalar = 'f64', width = 4, space = 'point' }", "takes 3 numbers of each element, but 'width' is 4"},
      {"ys = { scalar = 'f64', width = 3, space = 'pont' }", "did you mean 'point'?"},
      {"ys = { scalar = 'u32', width = 3, space = 'point' }", "only f32 and f64 lie in space"},
      {"ys = { scalar = 'f64', length = 'xz' }", "did you mean 'xs'?"},
      {"ys = { scalar = 'f64', length = '' }", "must be the name of an array"},
      {"ys = { scalar = 'f64', length = 0 }", "above 0"},
      {"ys = { scalar = 'f64', indexes = 'xs' }", "whole numbers"},
      {"ys = { scalar = 'u32', width = 3, indexes = ['xs', 'xs'] }", "one for each column"},
      {"ys = { scalar = 'u32', ranges = 'xs' }", "width = 2"},
      {"ys = { scalar = 'u32', indexes = 'xs', space = 'line' }", "a line goes through points"},
      {"ys = { scalar = 'u32', nan = true }", "can hold NaN"},
      {"'placed.link' = { scalar = 'u32' }", "do not declare them"},
      {"[types.mesh]", "one of Wayside's own types"},
      {"[types.'a b']", "a type's name"},
      {"[types.'roads/lit']\narrays.nodes = { scalar = 'f64' }", "declares only what it adds"}};
  for (const auto& [text, message] : mistakes) {
    EXPECT_THAT(problem_with(text), AllOf(HasSubstr("a/plugin.toml:6: error: "), HasSubstr(message))) << text;
  }
  EXPECT_THAT(problem_with("ys = { scalar = 'f64', spcae = 'height' }"),
              HasSubstr(":6: warning: unknown key 'spcae'; did you mean 'space'?"));
}

TEST_F(Declaring, ATypeHasABoundedNumberOfParts) {
  std::string arrays;
  for (int i = 0; i < 255; ++i) arrays += "a" + std::to_string(i) + " = { scalar = 'u8' }\n";
  EXPECT_EQ(problem_with(arrays), "");
  EXPECT_THAT(problem_with(arrays + "[types.t.children.more]"), HasSubstr("at most 256 arrays and children"));
}

TEST_F(Declaring, APluginWithAMistakeInItsTypesMeetsNoNeed) {
  declare("b", "needs.a = '*'\n[types.u]");
  EXPECT_THAT(problem_with("ys = { scalar = 'f64', length = 'zs' }"), HasSubstr("'a', which is itself left out"));
}

TEST_F(Declaring, ASubtypeMayNameAnArrayOfALevelThatAnotherPluginDeclares) {
  declare("a", "[types.'roads/lit/gas'.arrays]\nburners = { scalar = 'u8', length = 'lamps' }\n");
  declare("b", "[types.'roads/lit'.arrays]\nlamps = { scalar = 'u8' }\n");
  EXPECT_EQ(problems(), "");
}

TEST_F(Declaring, TwoPluginsMayShareATypeOnlyIfTheyAgree) {
  declare("a", fence);
  declare("b", fence);
  EXPECT_EQ(problems(), "");
  end_host();
  std::string other(fence);
  declare("c", other.replace(other.find("f32"), 3, "f64"));
  EXPECT_THAT(problems(),
              AllOf(HasSubstr("c/plugin.toml:4: error: the plugin 'a' declares the type 'fence' differently"),
                    HasSubstr("a/plugin.toml:4): they disagree on 'depths'"), HasSubstr("'c' is left out")));
  EXPECT_FALSE(host().plugins().back().enabled);
  end_host();
  configuration().plugins["a"].enabled = false;
  configuration().plugins["b"].enabled = false;
  EXPECT_EQ(problems(), "");
  EXPECT_EQ(refusal(two_posts().value("depths", 1.0)), "");
}

class DeclarationReader final : public v1::IPlugin {
  Result<Content> generate(v1::IHost& host, const Request& /*request*/) override {
    if (declaration_of(host, "nothing")) return failed("nobody declares that");
    return declaration_of(host, "tubes/hot/undeclared");
  }
};

TEST_F(Declaring, APluginReadsATypeWithAllThatItExtends) {
  declare("a", "[types.'tubes/hot'.arrays]\nvents = { scalar = 'f32', width = 4, space = ['none', 'point'] }\n");
  options.linked_plugins = {
      {"format = 1\nid = 'r'\nversion = '1'\n[[generator]]\nname = 'r'", plugin_entry<DeclarationReader>}};
  const TypeDeclaration type = *host().generate<TypeDeclaration>({.kind = "r"});
  EXPECT_EQ(type.name(), "tubes/hot");
  EXPECT_TRUE(type.on_grid());
  EXPECT_FALSE(type.built_in());
  ASSERT_EQ(type.declared_children().size(), 2U);
  EXPECT_EQ(type.declared_children()[1].child_type(), "tube");
  const ArrayDeclaration vents = type.declared_arrays().at(4);  // After the four of its base.
  EXPECT_EQ(vents.name(), "vents");
  ASSERT_EQ(vents.fields().size(), 1U);
  EXPECT_EQ(vents.fields()[0].column, 1U);
}

}  // namespace
}  // namespace wayside::testing
