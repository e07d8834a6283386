#include <csignal>

#ifndef _WIN32
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

#include "support/stage.hpp"

namespace wayside::testing {
namespace {

using ::testing::HasSubstr;

class Files : public StageInBothModes {
 protected:
  Files() {
    add({"looker", "look"});
    add({"leaves", "answer", 0, loader("note", "leaf")});
    add({"packs", "answer", 0, "[[archive]]\nextensions = ['pack']"});
  }
  /// What a plugin finds at each path, from a source in the folder `inner`.
  std::string look(const std::string& paths) {
    return trail(host().load({write("inner/" + std::to_string(++looks_) + ".note", paths)}));
  }

 private:
  int looks_ = 0;
};
WAYSIDE_IN_BOTH_MODES(Files);

TEST_P(Files, PathsStartAtTheSourceAndForgiveBackslashesAndCase) {
  write("Skins/Brick.BMP", "red");
  write("inner/ÜBER/Дом.txt", "home");
  EXPECT_EQ(look(R"(..\\skins\brick.bmp über/дОМ.TXT)"), "[Brick.BMP=red][Дом.txt=home]");
}

TEST_P(Files, AnAbsolutePathIsTidiedWhereverItsOddityLies) {
  for (std::size_t length = 1; length <= 33; ++length) {
    const std::string folder = scratch / std::string(length, 'd');
    const std::string tidy = write(std::string(length, 'd') + "/some name.leaf", "x");
    for (const char* parting : {"//", "/./", "\\"}) {
      EXPECT_EQ(host().load(folder + parting + "some name.leaf").source(), tidy) << length << parting;
    }
  }
}

TEST_P(Files, TheExactNameWinsAlsoOnceTheFolderIsListed) {
  if (on_windows) GTEST_SKIP() << "no two names differ only in case";
  write("inner/name", "lower");
  write("inner/NAME", "upper");
  std::string paths;
  for (int i = 0; i < 30; ++i) paths += "missing" + std::to_string(i) + " ";
  look(paths);
  EXPECT_EQ(look("name NAME Name"), "[name=lower][NAME=upper][NAME=upper]");
}

TEST_P(Files, AFileMadeAfterItWasMissedIsFoundWithoutPolling) {
  EXPECT_EQ(load("late.leaf").status(), Status::not_found);
  write("late.leaf", "here");
  EXPECT_EQ(load("late.leaf")->text("text"), "here");
}

#ifndef _WIN32  // There, pipes lie in no folder.
TEST_P(Files, APipeIsRefusedAndNotWaitedFor) {
  ASSERT_EQ(mkfifo((scratch / "pipe.leaf").c_str(), 0600), 0);
  EXPECT_THAT(trail(load("pipe.leaf")), HasSubstr("neither a regular file nor a folder"));
  EXPECT_THAT(look("../pipe.leaf"), HasSubstr("neither a regular file nor a folder"));
}
#endif

TEST_P(Files, AZeroByteDoesNotEndAPath) {
  write("inner/real", "x");
  EXPECT_EQ(look(std::string("real\0.txt", 9)), "[there is no such file or folder]");
}

TEST_P(Files, AFileOverTheLimitIsRefused) {
  configuration().limits.file_bytes = 1000;
  std::ofstream(write("huge.leaf", ""), std::ios::binary).seekp((1LL << 32U) - 1).put(0);
  EXPECT_THAT(trail(load("huge.leaf")), HasSubstr("huge.leaf: error: 4294967296 bytes are over the limit of 1000"));
}

TEST_P(Files, NothingOutsideTheRootIsReachableOrToldOf) {
  options.root = scratch / "inner";
  write("secret", "x");
  write("inner-more/secret", "x");
  const std::string refused = "[it lies outside the root folder " + options.root + "]";
  for (const std::string& path : Texts{"../secret", "../absent", scratch / "secret", "../inner-more/secret", ".."}) {
    EXPECT_EQ(look(path), refused) << path;
  }
  EXPECT_THAT(trail(load("a.note")), HasSubstr("outside the root"));
}

TEST_P(Files, NoLinkLeadsOutOfTheRoot) {
  if (on_windows) GTEST_SKIP() << "only an administrator may make links";
  options.root = scratch / "inner";
  write("secret", "x");
  write("inner/open", "yes");
  std::filesystem::create_symlink("../secret", scratch / "inner/link");
  std::filesystem::create_symlink("..", scratch / "inner/up");
  std::filesystem::create_symlink("open", scratch / "inner/alias");
  const std::string refused = "[it lies outside the root folder " + options.root + "]";
  for (const char* path : {"link", "LINK", "up/secret", "up/absent"}) {
    EXPECT_EQ(look(path), refused) << path;
  }
  EXPECT_EQ(look("open alias"), "[open=yes][alias=yes]");
}

TEST_P(Files, LinksTooLongToSpellOutDoNotLeaveTheRoot) {
  if (on_windows) GTEST_SKIP() << "only an administrator may make links";
  options.root = scratch / "inner";
  write("secret", "x");
  // Each short link stands for a folder with a long name, so the real path soon passes PATH_MAX.
  std::filesystem::path folder = options.root;
  std::filesystem::create_directory(folder);
  const std::string name(250, 'n');
  std::string path;
  for (int level = 0; level < 17; ++level, folder /= "s", path += "s/") {
    std::filesystem::create_directory(folder / name);
    std::filesystem::create_directory_symlink(name, folder / "s");
  }
  std::filesystem::create_symlink(scratch / "secret", folder / "out");
  EXPECT_THAT(look(path + "out"), HasSubstr("outside the root"));
  std::filesystem::remove(folder / "out");
  std::filesystem::remove(folder.parent_path() / name);
}

TEST_P(Files, AnArchiveListsEachFolderOnceWhateverSortsBetween) {
  write("inner/data.pack", "a/b/c=1 a.txt=2 A/b/d=3 a/b-2=4 a0=5");
  EXPECT_EQ(look("data.pack/a data.pack/A/B"), "<b/><b-2><c><d>");
  EXPECT_EQ(host().list(scratch / "inner/data.pack")->entries().size(), 3);
}

TEST_P(Files, AnArchiveActsAsAFolder) {
  write("inner/data.pack",
        R"(Maps\One.txt=old Maps/Deep/two.txt=2 maps/one.txt=new ../out.txt=in box.pack=x.txt:nested)");
  EXPECT_EQ(look("data.pack/MAPS/one.txt"), "[one.txt=new]");
  EXPECT_EQ(look("data.pack/maps"), "<Deep/><one.txt>");
  EXPECT_EQ(look("data.pack/out.txt data.pack/box.pack/x.txt"), "[out.txt=in][x.txt=nested]");
  EXPECT_EQ(look("data.pack/maps/none ../a.note/x"),
            "[there is no such file or folder][there is no such file or folder]");
  EXPECT_EQ(host().list(scratch / "inner/data.pack")->entries().size(), 3);
}

TEST_P(Files, AnEmbedderReadsAsPluginsDo) {
  options.root = scratch / "inner";
  write("inner/data.pack", "Docs/Read.txt=welcome");
  EXPECT_EQ(host().find(scratch / "inner\\DATA.pack/docs/read.txt")->path(), scratch / "inner/data.pack/Docs/Read.txt");
  EXPECT_EQ(host().read(scratch / "inner/data.pack/docs/read.txt")->chars(), "welcome");
  EXPECT_EQ(host().read(scratch / "inner/data.pack/docs/read.txt", 3, 2)->chars(), "co");
  EXPECT_THAT(messages(host().read(note)), HasSubstr("outside the root"));
}

TEST_P(Files, ASourceInAnArchiveReachesItsNeighboursAndIsReloaded) {
  write("data.pack", "in/a.note=b.txt in/b.txt=beside");
  EXPECT_EQ(trail(load("data.pack/in/a.note")), "[b.txt=beside]");
  write("data.pack", "in/a.note=b.txt in/b.txt=different");
  EXPECT_THAT(host().poll_changes(), ::testing::ElementsAre(scratch / "data.pack"));
  EXPECT_EQ(trail(load("data.pack/in/a.note")), "[b.txt=different]");
}

/// Counts every use of the files under it.
class CountingFiles final : public FileSystem {
 public:
  FileStatus status(const std::string& path) override { return ++uses, inner->status(path); }
  Result<std::vector<FolderEntry>> list(const std::string& path) override { return ++uses, inner->list(path); }
  Result<std::unique_ptr<OpenFile>> open(const std::string& path) override {
    return ++uses, ++opens, inner->open(path);
  }

  std::shared_ptr<FileSystem> inner = memory_file_system();
  int uses = 0;
  int opens = 0;
};

TEST_P(Files, AnEmbeddersFilesAreReadOnceAndAHitTouchesNone) {
  add({"override", "wrap", 1, loader("note", "leaf")});
  const auto files = std::make_shared<CountingFiles>();
  files->inner->write("/Game/x.leaf", std::array<std::uint8_t, 2>{'o', 'k'}).value();
  options.files = files;
  EXPECT_EQ(host().load("game/x.leaf")->text("text"), "ok");
  EXPECT_EQ(files->opens, 1);
  const int before = files->uses;
  EXPECT_EQ(trail(host().load("game/x.leaf")), "override > leaves");
  EXPECT_EQ(files->uses, before);
}

using Writing = Stage;

#ifndef _WIN32  // Windows has tests of its own.
TEST_F(Writing, KeepsALinkAndThePermissionsOfWhatItReplaces) {
  using std::filesystem::perms;
  std::filesystem::permissions(write("real", "old"), perms::owner_read | perms::owner_write);
  std::filesystem::create_symlink("real", scratch / "link");
  native_file_system()->write(scratch / "link", std::array<std::uint8_t, 1>{'n'}).value();
  EXPECT_EQ(read("real"), "n");
  EXPECT_TRUE(std::filesystem::is_symlink(scratch / "link"));
  EXPECT_EQ(std::filesystem::status(scratch / "real").permissions(), perms::owner_read | perms::owner_write);
}

TEST_F(Writing, AProcessThatIsKilledHalfwayLeavesNothingBehind) {
  const std::string old = write("out/old", "old");
  const int unnamed = open((scratch / "out").c_str(), O_TMPFILE | O_WRONLY, 0600);
  if (unnamed < 0) GTEST_SKIP() << "this file system has no unnamed files";
  close(unnamed);
  const auto write_past_limit = [&] {
    const rlimit none{};
    const rlimit small{1000, 1000};
    setrlimit(RLIMIT_CORE, &none);
    setrlimit(RLIMIT_FSIZE, &small);
    std::signal(SIGXFSZ, SIG_DFL);
    native_file_system()->write(old, std::vector<std::uint8_t>(2000)).value();
  };
  EXPECT_EXIT(write_past_limit(), ::testing::KilledBySignal(SIGXFSZ), "");
  EXPECT_EQ(native_file_system()->list(scratch / "out")->size(), 1);
  EXPECT_EQ(read("out/old"), "old");
}
#endif

TEST_F(Writing, RefusesAFolderOrAMissingOne) {
  EXPECT_THAT(native_file_system()->write(scratch.path(), {}).error().message, HasSubstr("not a regular file"));
  EXPECT_THAT(native_file_system()->write(scratch / "none/x", {}).error().message,
              HasSubstr(on_windows ? "not found" : "No such file or directory"));
}

}  // namespace
}  // namespace wayside::testing
