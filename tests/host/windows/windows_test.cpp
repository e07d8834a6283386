// What only Windows has, or does in its own way.
#include <windows.h>

#include "host/system.hpp"
#include "support/stage.hpp"

namespace wayside::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::span<const std::uint8_t> bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

std::string with_backslashes(std::string path) {
  std::replace(path.begin(), path.end(), '/', '\\');
  return path;
}

class WindowsFiles : public StageInBothModes {
 protected:
  WindowsFiles() { add({"plugin"}); }
};
WAYSIDE_IN_BOTH_MODES(WindowsFiles);

TEST_P(WindowsFiles, EverySpellingLeadsToOnePathAsItIsOnDisk) {
  const std::string path = write("Routes/Jūbō.note", "x");
  std::string lower_drive = path;
  lower_drive[0] = static_cast<char>(std::tolower(path[0]));
  for (const std::string& spelt :
       {with_backslashes(path), lower_drive, R"(\\?\)" + with_backslashes(path), scratch / "ROUTES/jūbō.NOTE"}) {
    EXPECT_EQ(host().load(spelt).source(), path) << spelt;
  }
}

TEST_P(WindowsFiles, AShortNameIsFoundThoughNoListingHasIt) {
  write("A long folder name/b.note", "x");
  std::string brief(MAX_PATH, '\0');
  brief.resize(GetShortPathNameA(with_backslashes(scratch / "A long folder name").c_str(), brief.data(), MAX_PATH));
  if (brief.find('~') == std::string::npos) GTEST_SKIP() << "this drive has no short names";
  EXPECT_EQ(host().load(brief + "\\b.note")->text("text"), "x");
}

TEST_P(WindowsFiles, APathMayBeLongAndInAnyScript) {
  std::string folder = scratch.path();
  std::vector<std::wstring> made;
  for (int level = 0; level < 4; ++level) {
    folder += "/路線 Путь 🚂 " + std::string(80, 'x');
    made.push_back(LR"(\\?\)" + from_utf8(with_backslashes(folder)).wstring());
    ASSERT_NE(CreateDirectoryW(made.back().c_str(), nullptr), 0);
  }
  ASSERT_GT(made.back().size(), MAX_PATH);
  native_file_system()->write(folder + "/駅.note", bytes_of("far")).value();
  EXPECT_EQ(host().load(folder + "/駅.note")->text("text"), "far");
  EXPECT_EQ(host().list(folder)->entries().size(), 1);
  DeleteFileW((made.back() + L"\\駅.note").c_str());
  for (; !made.empty(); made.pop_back()) RemoveDirectoryW(made.back().c_str());
}

TEST_P(WindowsFiles, NeitherADeviceNorAHiddenStreamIsAFile) {
  for (const char* name : {"NUL", "CON", "con.note", "a.note::$DATA"}) {
    EXPECT_EQ(host().read(scratch / name).status(), Status::not_found) << name;
  }
}

TEST_P(WindowsFiles, ADllThatAPluginNeedsIsFoundBesideIt) {
  add({.id = "needy", .priority = 1, .library = "needy.so"});
  std::filesystem::copy_file(test_library("undefined_symbol"), scratch / "plugins/needy/needy.dll");
  std::filesystem::copy_file(test_library("elsewhere"), scratch / "plugins/needy/elsewhere.dll");
  EXPECT_EQ(load("a.note").plugin(), "needy");
  EXPECT_EQ(trail(load("a.note")), "plugin");
}

TEST_P(WindowsFiles, ALinkerCanWriteOverALoadedPlugin) {
  add({.id = "changing", .capability = loader("note", "text"), .library = "changing.so"});
  const std::string library = scratch / "plugins/changing/changing.dll";
  const auto link = [&](const std::string& edition) {
    std::ofstream file(library, std::ios::binary);
    return static_cast<bool>(file << std::ifstream(test_library(edition), std::ios::binary).rdbuf());
  };
  write("a.text", "");
  ASSERT_TRUE(link("plain-c"));
  EXPECT_EQ(trail(load("a.text")), "c1");
  ASSERT_TRUE(link("plain-c-rebuilt"));
  EXPECT_THAT(host().poll_changes(), ElementsAre(library));
  EXPECT_EQ(trail(load("a.text")), "c2");
}

TEST_P(WindowsFiles, ADllForAnotherProcessorIsNamedAsThat) {
  std::ostringstream dll;
  dll << std::ifstream(test_library("plain-c"), std::ios::binary).rdbuf();
  std::string bytes = dll.str();
  bytes.replace(bytes.find(std::string("PE\0\0", 4)) + 4, 2, "\x4C\x01");
  add({.id = "old", .priority = 1, .library = write("old.dll", bytes)});
  EXPECT_THAT(trail(load("a.note")), HasSubstr("is built for 32-bit x86; get the plugin's build for 64-bit x86"));
}

/// Has no file, and notes each path that it is asked about.
class WatchedFiles final : public FileSystem {
 public:
  FileStatus status(const std::string& path) override { return asked.push_back(path), FileStatus(); }
  Result<std::vector<FolderEntry>> list(const std::string& path) override {
    return asked.push_back(path), failed("no");
  }
  Result<std::unique_ptr<OpenFile>> open(const std::string& path) override {
    return asked.push_back(path), failed("no");
  }
  std::string working_folder() override { return "//own/share/add-on"; }

  Texts asked;
};

using WindowsHost = Stage;

TEST_F(WindowsHost, UnderARootNoOtherShareIsEvenLookedAt) {
  const auto files = std::make_shared<WatchedFiles>();
  options.files = files;
  options.root = ".";
  EXPECT_THAT(messages(host().read(R"(\\other\share\x)")), HasSubstr("outside the root"));
  EXPECT_THAT(files->asked, ElementsAre());
  EXPECT_FALSE(host().read(R"(\\own\share\add-on\x)"));
  EXPECT_THAT(files->asked, ::testing::Contains("//own/share/add-on/x"));
}

TEST_F(WindowsHost, AFileThatCannotBeReplacedStaysWholeWithNothingBesideIt) {
  const std::string old = write("out/old", "old");
  HANDLE held = CreateFileA(old.c_str(), GENERIC_READ, FILE_SHARE_READ, nullptr, OPEN_EXISTING, 0, nullptr);
  EXPECT_THAT(native_file_system()->write(old, bytes_of("new")).error().message,
              HasSubstr("close any program that has it open"));
  CloseHandle(held);
  EXPECT_EQ(read("out/old"), "old");
  EXPECT_EQ(native_file_system()->list(scratch / "out")->size(), 1);

  SetFileAttributesA(old.c_str(), FILE_ATTRIBUTE_READONLY);
  EXPECT_THAT(native_file_system()->write(old, bytes_of("new")).error().message, HasSubstr("read-only"));
  SetFileAttributesA(old.c_str(), FILE_ATTRIBUTE_NORMAL);
  native_file_system()->write(old, bytes_of("new")).value();
  EXPECT_EQ(read("out/old"), "new");
  EXPECT_EQ(native_file_system()->list(scratch / "out")->size(), 1);
}

TEST_F(WindowsHost, ANameThatOtherProgramsCouldNotOpenIsNotWritten) {
  for (const char* name : {"aux.glb", "COM1", "a.glb.", "a?.glb", "a:b.glb"}) {
    EXPECT_THAT(native_file_system()->write(scratch / name, {}).error().message, HasSubstr("does not allow")) << name;
  }
  EXPECT_TRUE(native_file_system()->write(scratch / "console.glb", {}));
}

TEST_F(WindowsHost, AHungWorkerDoesNotOutliveAKilledHost) {
  // The host is a second run of this test, which has a scratch folder of its own, and takes this one's from here.
  const char* outer = std::getenv("WAYSIDE_TEST_FOLDER");
  const std::string folder = outer != nullptr ? outer : scratch.path();
  const Variable told("WAYSIDE_TEST_FOLDER", folder);
  add({"risky", "hang"});
  configuration().isolate = true;
  const auto note_and_die = [&](double, std::string_view process) {
    std::ofstream(folder + "/worker") << process;
    kill_process(own_process());
  };
  EXPECT_EXIT((void)load("a.note", {}, {.progress = note_and_die}), ::testing::ExitedWithCode(9), "");
  const int process = std::stoi(read("worker"));
  for (int wait = 0; wait < 3000 && process_exists(process); ++wait) Sleep(10);
  EXPECT_FALSE(process_exists(process));
}

}  // namespace
}  // namespace wayside::testing
