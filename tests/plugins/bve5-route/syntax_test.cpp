// Expressions, includes, and statements with mistakes.
#include <numbers>

#include "fixture.hpp"

namespace wayside::testing {
namespace {

class MapSyntax : public MapTest {
 protected:
  double evaluated(const std::string& expression, Parameters parameters = {}) {
    load_map("Structure['a'].Put(0, " + expression + ");", std::move(parameters));
    EXPECT_EQ(problems, "") << expression;
    return placed("a").at(0).transform.origin.x;
  }
};

TEST_F(MapSyntax, ExpressionsHaveTheUsualPrecedenceAndFunctions) {
  const std::map<std::string, double> cases{{"1 + 2 * 3", 7},
                                            {"(1 + 2) * 3", 9},
                                            {"10 - 4 - 3", 3},
                                            {"12 / 2 / 3", 2},
                                            {"-7 % 4", -3},
                                            {"2 - -+.5", 2.5},
                                            {"$unset + null", 0},
                                            {"'1' + 2", 12},
                                            {"'3' * 2", 6},
                                            {"ABS(-2) + ceil(0.1) + floor(-0.1)", 2},
                                            {"atan2(1, 0)", std::numbers::pi / 2},
                                            {"sin(0) + 2 * cos(0)", 2},
                                            {"log(exp(3))", 3},
                                            {"pow(2, 5) + sqrt(16)", 36}};
  for (const auto& [expression, value] : cases) EXPECT_NEAR(evaluated(expression), value, 1e-12) << expression;
}

TEST_F(MapSyntax, RandomNumbersFollowTheSeed) {
  const double drawn = evaluated("rand(100)", {{"seed", 1}});
  EXPECT_TRUE(drawn >= 0 && drawn < 100);
  EXPECT_DOUBLE_EQ(evaluated("100 * rand()", {{"seed", 1}}), drawn);
  EXPECT_NE(evaluated("rand(100)", {{"seed", 2}}), drawn);
  EXPECT_EQ(evaluated("rand(100)", {{"random", "lowest"}}), 0);
}

TEST_F(MapSyntax, CaseBlanksCommentsAndLineBreaksMeanNothing) {
  load_map(
      "$Far = 30; # one; 99;\n$FAR; // two; 98;\nSTRUCTURE\u3000[ 'A' ] .\n put0 (\n,,) "
      ";;Distance-20;Structure['a'].Put0();");
  EXPECT_EQ(problems, "");
  EXPECT_EQ(positions("a"), (Positions{10, 30}));
}

TEST_F(MapSyntax, KeysAreExpressionsAndIgnoreCaseBeyondAscii) {
  host.write("/line/more.txt",
             "BveTs Structure List 2.00\n1, ../Railway/Object/a.csv\nＸ0.3, ../Railway/Object/b.csv\n");
  load_map("Structure.Load('mo' + 're.txt'); Structure[3 - 2].Put0(); Structure['ｘ' + (0.1 + 0.2)].Put0();");
  EXPECT_EQ(problems, "");
  EXPECT_EQ(placed("a").size(), 1U);
  EXPECT_EQ(placed("b").size(), 1U);
}

TEST_F(MapSyntax, IncludesShareVariablesAndTheDistanceAndStartFromTheTopMap) {
  host.write("/line/parts/one#.txt", "BveTs Map 2.02\n$step = $step + 5; include 'parts\\two.txt';");
  host.write("/line/parts/two.txt", "BveTs Map 2.02\ndistance + $step; Structure['a'].Put0();");
  load_map("100; include 'Parts/one#.txt'; Include 'parts/one#.txt'; Structure['b'].Put0();");
  EXPECT_EQ(problems, "");
  EXPECT_EQ(positions("a"), (Positions{105, 115}));
  EXPECT_EQ(positions("b"), Positions{115});
}

TEST_F(MapSyntax, Version1HasBareKeysAndArguments) {
  host.write("/line/list (old).txt", "BveTs Structure List 1.00\nold hut, ../Railway/Object/a.csv\n");
  host.write("/line/old.txt",
             "bvets map 1.00\nStructure.Load(list (old).txt); Gauge.Set(1.435);\n25; Track[up].Position(4, 1);\n"
             "Structure[old hut].Put(up, -1.5, , null, // note\n 0, 0, 0, 0, 0); PreTrain.Pass(1:00:30);");
  load_file("old.txt");
  EXPECT_EQ(problems, "");
  EXPECT_TRUE(near(placed("a").at(0).transform.origin, bve(2.5, 1, 25)));
  EXPECT_EQ(railway.gauge(), 1.435);
  EXPECT_EQ(values(EventKind::preceding_train), std::vector{3630.0});
}

TEST_F(MapSyntax, AMistakeIsReportedAtItsLineAndCostsOneStatement) {
  const std::map<std::string, std::string> cases{{"Curve.Bend(3);", "no statement 'Curve.Bend'"},
                                                 {"Structure[hut].Put0();", "single quotes"},
                                                 {"include \"x.txt\";", "single quotes"},
                                                 {"Structure['b].Put0();", "closing quote"},
                                                 {"12,5;", "decimals need a point"},
                                                 {"Curve.Begin(600;", "expected ')'"},
                                                 {"tan(1);", "no function 'tan'"},
                                                 {"pow(1);", "pow takes 2"},
                                                 {"'far';", "'far' is not a number"},
                                                 {"0 / 0;", "not a number"},
                                                 {"$a = '" + std::string(4097, 'x') + "';", "more than 4096 bytes"},
                                                 {"1e9;", "beyond 10,000 km"},
                                                 {"include 'gone.txt';", "'gone.txt' does not exist"},
                                                 {"include 'structures.txt';", "makes it a 'structure list'"},
                                                 {"Gradient.Begin('steep');", "'steep', is not a number"},
                                                 {"Gradient.Begin(1 / 0);", "too large"},
                                                 {std::string(5000, '(') + "1;", "formula_nesting"}};
  for (const auto& [text, words] : cases) {
    load_map("7;\n" + text + "\nStructure['a'].Put0();");
    EXPECT_TRUE(reported("map.txt:3: error", words)) << text;
    EXPECT_EQ(std::count(problems.begin(), problems.end(), '\n'), 1) << problems;
    EXPECT_EQ(positions("a"), Positions{7}) << text;
  }
}

TEST_F(MapSyntax, AStatementThatLacksItsSemicolonAtALinesEndStillCounts) {
  load_map("\r\n40\rStructure['a'].Put0()\nStructure['b'].Put0();");
  EXPECT_TRUE(reported("map.txt:3: error", "lacks its ';'"));
  EXPECT_TRUE(reported("map.txt:4: error", "lacks its ';'"));
  EXPECT_EQ(positions("a"), Positions{40});
  EXPECT_EQ(positions("b"), Positions{40});
}

TEST_F(MapSyntax, ADecimalCommaInArgumentsIsNamed) {
  load_map("Curve.Begin(600, 0,105);");
  EXPECT_TRUE(reported("map.txt:2: warning", "Decimals need a point"));
}

TEST_F(MapSyntax, ALoopOfFixedIncludesIsCutWhereItCloses) {
  host.write("/line/loop.txt", "BveTs Map 2.02\nStructure['a'].Put0();\ninclude 'MAP.txt';");
  load_map("include 'loop.txt';");
  EXPECT_TRUE(reported("loop.txt:3: error", "includes itself"));
  EXPECT_EQ(placed("a").size(), 1U);
}

TEST_F(MapSyntax, AComputedNameCanEndALoopOfIncludes) {
  host.write("/line/step0.txt",
             "BveTs Map 2.02\ndistance + 10; Structure['a'].Put0(); include 'step' + floor(distance / 30) + '.txt';");
  host.write("/line/step1.txt", "BveTs Map 2.02\n");
  load_map("include 'step0.txt';");
  EXPECT_EQ(problems, "");
  EXPECT_EQ(positions("a"), (Positions{10, 20, 30}));
  refusal("include 'map' + '.txt';");
  EXPECT_TRUE(reported("map.txt:2: error", "limits.depth"));
}

TEST_F(MapSyntax, IncludesThatDoubleAreRefused) {
  for (int i = 0; i < 40; ++i) {
    const std::string next = "include '" + std::to_string(i + 1) + "';";
    host.write("/line/" + std::to_string(i), ("BveTs Map 2.02\n" + next).append(next));
  }
  host.write("/line/40", "BveTs Map 2.02\n");
  EXPECT_NE(refusal("include '0';").find("multiply"), std::string::npos);
}

TEST_F(MapSyntax, ALongNameCountsByItsSizeWhenItsFileIsRepeated) {
  host.configure({.limits = {.file_bytes = 1'000'000}});
  host.write("/line/long", "BveTs Map 2.02\n$" + std::string(100'000, 'a') + " = 1;");
  std::string text;
  for (int i = 0; i < 20; ++i) text += "include 'long';";
  EXPECT_NE(refusal(text).find("multiply"), std::string::npos);
}

TEST_F(MapSyntax, AStringCannotDoubleWithoutEnd) {
  std::string text = "$s = 'ab';";
  for (int i = 0; i < 60; ++i) text += "$s = $s + $s;";
  load_map(text);
  EXPECT_TRUE(reported("map.txt:2: error", "grows past"));
}

}  // namespace
}  // namespace wayside::testing
