// Generators, sessions and exporters are chosen and overridden as loaders are.
#include "support/stage.hpp"

namespace wayside::testing {
namespace {

using ::testing::HasSubstr;

class Roles : public StageInBothModes {
 protected:
  void add_exporter(const std::string& id, const std::string& act, int priority) {
    add({id, act, priority, "[[exporter]]\nextensions = ['txt']\nkinds = ['note']",
         "[parameters.companion]\ntype = 'text'"});
  }
  Outcome<void> save(const std::string& name, Parameters parameters = {}) {
    const auto loaded = load("a.note");
    return host().save({.source = scratch / name, .parameters = std::move(parameters), .input = *loaded}, loaded);
  }
};
WAYSIDE_IN_BOTH_MODES(Roles);

TEST_P(Roles, ALoaderChainsToGeneratorsThatStack) {
  add({"loader", "generate"});
  add({"override", "wrap", 1, "[[generator]]\nname = 'echo'"});
  add({"default", "answer", 0, "[[generator]]\nname = 'echo'"});
  EXPECT_EQ(trail(load("a.note")), "loader > override > default");
  EXPECT_EQ(host().generate({.kind = "eco"}).error().message, "there is no generator 'eco'; did you mean 'echo'?");
}

TEST_P(Roles, EachSessionKeepsItsOwnStateUnderAnOverrideAndAfterItsHost) {
  add({"override", "wrap", 1, "[[session]]\nname = 'tally'"});
  add({"default", "answer", 0, "[[session]]\nname = 'tally'"});
  Session first = *host().open_session({.kind = "tally"});
  {
    Session second = *host().open_session({.kind = "tally"});
    EXPECT_EQ(trail(first.query({{"add", 2}})), "override > 2");
    EXPECT_EQ(trail(second.query({{"add", 5}})), "override > 5");
  }
  EXPECT_EQ(trail(host().open_session({.kind = "tally"})->query({})), "override > 0");
  end_host();
  EXPECT_EQ(trail(first.query({{"add", 2}})), "override > 4");
}

TEST_P(Roles, AFailedQueryLeavesTheSessionUsable) {
  add({"default", "answer", 0, "[[session]]\nname = 'tally'"});
  Session session = *host().open_session({.kind = "tally"});
  EXPECT_THAT(trail(session.query({{"act", "throw"}})), HasSubstr("out of paper"));
  EXPECT_EQ(trail(session.query({{"add", 1}})), "1");
}

TEST_P(Roles, ExportersStackAndKnowWhereTheContentCameFrom) {
  add({"loader"});
  add_exporter("default", "answer", 0);
  add_exporter("override", "wrap", 1);
  EXPECT_EQ(messages(save("out.TXT")), "");
  EXPECT_EQ(read("out.TXT"), "override > loader from " + note);
  EXPECT_THAT(messages(save("out.glb")),
              HasSubstr("no plugin exports content of type 'note' to this kind of file; try .txt"));
}

TEST_P(Roles, AFailedExportLeavesTheOldFileAndNoOther) {
  add({"loader"});
  add_exporter("default", "fail", 0);
  write("out/old.txt", "old");
  EXPECT_THAT(messages(save("out/old.txt")), HasSubstr("old.txt: error: the ink is dry"));
  EXPECT_EQ(read("out/old.txt"), "old");
  EXPECT_EQ(native_file_system()->list(scratch / "out")->size(), 1);
}

TEST_P(Roles, CompanionsAreWrittenBesideTheOutputAndNowhereElse) {
  add({"loader"});
  add_exporter("default", "answer", 0);
  EXPECT_TRUE(save("out.txt", {{"companion", "out.bin"}}));
  EXPECT_EQ(read("out.bin"), "beside");
  EXPECT_THAT(messages(save("other.txt", {{"companion", "plugins/x"}})), HasSubstr("not a plain file name"));
  EXPECT_FALSE(std::filesystem::exists(scratch / "other.txt"));
}

}  // namespace
}  // namespace wayside::testing
