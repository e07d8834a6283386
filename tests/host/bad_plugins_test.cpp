#include <wayside/object.hpp>

#include "support/stage.hpp"

namespace wayside::testing {
namespace {

using ::testing::HasSubstr;

class BadPlugin : public StageInBothModes {
 protected:
  BadPlugin() {
    add({"healthy", "answer", 0, loader("note", "fine")});
    write("b.fine", "");
  }

  /// What loading a note says, after checking that it fails twice alike and that another plugin still works.
  std::string failure() {
    const auto loaded = load("a.note");
    EXPECT_FALSE(loaded);
    EXPECT_EQ(trail(load("a.note")), trail(loaded));
    EXPECT_THAT(trail(loaded), ::testing::StartsWith(note + ": error: "));
    EXPECT_EQ(trail(load("b.fine")), "healthy");
    return trail(loaded);
  }
};
WAYSIDE_IN_BOTH_MODES(BadPlugin);

TEST_P(BadPlugin, MissingLibraryIsNamed) {
  add({.id = "bad", .library = "gone.so"});
  EXPECT_THAT(failure(), HasSubstr("'bad' cannot be used: its library " + scratch / "plugins/bad/gone" +
                                   (on_windows ? ".dll is missing" : ".so is missing")));
}

TEST_P(BadPlugin, AFileThatIsNoLibraryIsRefused) {
  add({.id = "bad", .library = write("text.so", std::string(200, 'x'))});
  EXPECT_THAT(failure(), HasSubstr("text.so is a text file, not a shared library"));
}

TEST_P(BadPlugin, ACutOffLibraryIsNotMapped) {
  std::filesystem::copy_file(test_library("plain-c"), scratch / "half.so");
  std::filesystem::resize_file(scratch / "half.so", 2000);
  add({.id = "bad", .library = scratch / "half.so"});
  EXPECT_THAT(failure(), HasSubstr("half.so is cut off"));
}

TEST_P(BadPlugin, MissingEntrySymbolIsNamed) {
  add({.id = "bad", .library = test_library("no_entry")});
  EXPECT_THAT(failure(), HasSubstr("does not export wayside_get_interface"));
}

TEST_P(BadPlugin, AnUndefinedSymbolFailsOnOpeningAndNotLater) {
  add({.id = "bad", .library = test_library("undefined_symbol")});
  EXPECT_THAT(failure(), HasSubstr(on_windows ? "it needs elsewhere.dll; put that"
                                              : "undefined symbol: function_that_nobody_defines"));
}

TEST_P(BadPlugin, UnknownInterfaceVersionSaysWhatTheHostKnows) {
  add({.id = "bad", .library = test_library("future_version")});
  EXPECT_THAT(failure(), HasSubstr("no version of that interface that this host knows (wayside.loader/1 or /2)"));
}

TEST_P(BadPlugin, AnExceptionBecomesAFailure) {
  add({"bad", "throw"});
  EXPECT_THAT(failure(), HasSubstr("the plugin threw an exception: out of paper"));
  EXPECT_THAT(trail(load("a.note", {.parameters = {{"act", "throw-int"}}})), HasSubstr("no std::exception"));
}

TEST_P(BadPlugin, InvalidContentIsRefusedWithItsFault) {
  add({"bad", "invalid", 0, loader("object", "note")});
  EXPECT_THAT(failure(), HasSubstr("type 'mesh': array 'triangles' uses index 9, but there are only 1"));
}

TEST_P(BadPlugin, ContentOfAnotherKindOrNoneIsRefused) {
  add({"bad", "wrong-type"});
  EXPECT_THAT(failure(), HasSubstr("returned content of type 'bytes', where 'note' is needed"));
  EXPECT_THAT(trail(load("a.note", {.parameters = {{"act", "nothing"}}})), HasSubstr("returned no content"));
}

TEST_P(BadPlugin, AForgedRecordIsNeverUsed) {
  add({.id = "bad", .library = test_library("forged_record")});
  EXPECT_THAT(failure(), HasSubstr("a record that the host did not seal"));
}

TEST_P(BadPlugin, AnUnknownStatusIsAFailure) {
  add({.id = "bad", .library = test_library("unknown_status")});
  EXPECT_THAT(failure(), HasSubstr("unknown status 1234"));
}

TEST_P(BadPlugin, TwoThatCallEachOtherAreStoppedWithTheChain) {
  add({.id = "ping", .act = "call", .priority = 1, .more = "[parameters.target]\ntype = 'text'\ndefault = 'pong'"});
  add({.id = "pong", .act = "call", .more = "[parameters.target]\ntype = 'text'\ndefault = 'ping'"});
  EXPECT_THAT(failure(), HasSubstr("leads back to itself: ping (a.note) -> pong (a.note) -> ping (a.note)"));
}

class Traversal : public StageInBothModes {
 protected:
  Traversal() { add({"placer", "place", 0, loader("object", "obj")}); }
  Outcome<Instances> traverse(const std::string& name) { return host().traverse(*load(name)); }
};
WAYSIDE_IN_BOTH_MODES(Traversal);

TEST_P(Traversal, ComposesTransformsAndSharesObjects) {
  write("leaf.obj", "");
  write("pair.obj", "leaf.obj leaf.obj");
  write("top.obj", "leaf.obj pair.obj");
  const Placements instances = traverse("top.obj")->placements();
  std::vector<double> xs;
  xs.reserve(instances.size());
  for (std::size_t i = 0; i < instances.size(); ++i) xs.push_back(instances.transform(i).origin.x);
  EXPECT_THAT(xs, ::testing::ElementsAre(0, 1, 2, 3, 4));
  EXPECT_EQ(instances.reference_count(), 3);
  EXPECT_EQ(instances[4].reference.source(), scratch / "leaf.obj");
}

TEST_P(Traversal, ContentThatRefersToItselfIsReportedAndCut) {
  write("a.obj", "b.obj");
  write("b.obj", "a.obj");
  const auto instances = traverse("a.obj");
  EXPECT_EQ(instances->placements().size(), 2);
  EXPECT_THAT(messages(instances), HasSubstr("b.obj: error: the content refers to itself: a.obj -> b.obj -> a.obj"));

  write("self.obj", "self.obj");
  EXPECT_THAT(messages(traverse("self.obj")), HasSubstr("self.obj -> self.obj"));
}

TEST_P(Traversal, AReferenceThatFailsIsLeftOut) {
  write("top.obj", "broken.obj leaf.obj");
  write("broken.obj", "gone.obj");
  write("leaf.obj", "");
  const auto instances = traverse("top.obj");
  EXPECT_EQ(instances->placements().size(), 2);
  EXPECT_THAT(messages(instances), HasSubstr("gone.obj: error: there is no such file"));
}

TEST_P(Traversal, ContentThatMultipliesIsRefusedBeforeItIsExpanded) {
  write("0.obj", "");
  for (int level = 1; level <= 30; ++level) {
    std::string ten;
    for (int i = 0; i < 10; ++i) ten += std::to_string(level - 1) + ".obj ";
    write(std::to_string(level) + ".obj", ten);
  }
  EXPECT_THAT(messages(traverse("30.obj")), HasSubstr("nested placements are over the limit of 10000000"));
}

TEST_P(Traversal, PlacementsAndNestingHaveLimits) {
  configuration().limits.placements = 2;
  configuration().limits.depth = 1;
  write("leaf.obj", "");
  write("one.obj", "leaf.obj");
  write("two.obj", "one.obj");
  write("many.obj", "leaf.obj leaf.obj leaf.obj");
  EXPECT_THAT(messages(load("many.obj")), HasSubstr("3 placements are over the limit of 2"));
  EXPECT_THAT(messages(traverse("two.obj")), HasSubstr("2 levels of nested placements are over the limit of 1"));
}

}  // namespace
}  // namespace wayside::testing
