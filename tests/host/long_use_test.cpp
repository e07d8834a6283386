// Faults that show only in a host that lives long, or runs short of something.
#include <csignal>
#include <set>
#include <thread>

#ifndef _WIN32
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

#include "host/system.hpp"
#include "support/caps.hpp"
#include "support/stage.hpp"

namespace wayside::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

#ifndef _WIN32
/// Lowers the number of files that this process may have open, for as long as it lives.
class FileLimit {
 public:
  explicit FileLimit(rlim_t most) {
    getrlimit(RLIMIT_NOFILE, &before_);
    const rlimit lower{most, before_.rlim_max};
    setrlimit(RLIMIT_NOFILE, &lower);
  }
  FileLimit(const FileLimit&) = delete;
  FileLimit& operator=(const FileLimit&) = delete;
  ~FileLimit() { setrlimit(RLIMIT_NOFILE, &before_); }

 private:
  rlimit before_{};
};
#endif

class LongUse : public Stage {
 protected:
  /// Has each of that many isolated plugins answer once, and gives their processes.
  std::vector<int> use_workers(int count) {
    for (int i = 0; i < count; ++i) add({"plugin" + std::to_string(i)});
    configuration().isolate = true;
    configuration().limits.threads = 1;
    std::vector<int> processes;
    for (int i = 0; i < count; ++i) {
      const auto loaded = load("a.note", {.plugin = "plugin" + std::to_string(i)});
      EXPECT_TRUE(loaded) << messages(loaded);
      if (loaded) processes.push_back(loaded->value<std::int32_t>("process"));
    }
    return processes;
  }
  static auto count_alive(const std::vector<int>& processes) {
    return std::count_if(processes.begin(), processes.end(), process_exists);
  }
};

TEST_F(LongUse, IdleWorkersAreBoundedAndThenRetired) {
  const std::vector<int> processes = use_workers(20);
  const auto thirteenth_newest = load("a.note", {.plugin = "plugin7"}, {.cache = false});
  EXPECT_NE(thirteenth_newest->value<std::int32_t>("process"), processes[7]) << "only 12 are kept";
  for (int wait = 0; wait < 1200 && count_alive(processes) > 0; ++wait)
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  EXPECT_EQ(count_alive(processes), 0);
  EXPECT_EQ(trail(load("a.note", {.plugin = "plugin19"}, {.cache = false})), "plugin19");
}

#ifndef _WIN32  // Windows has neither a limit on open files to lower, nor signals.
TEST_F(LongUse, IdleWorkersDoNotKeepANewOneFromStarting) {
  const FileLimit limit(64);
  EXPECT_EQ(use_workers(40).size(), 40);
}

TEST_F(LongUse, APluginThatLackedADescriptorOpensLater) {
  if (sanitized) GTEST_SKIP() << "a sanitizer needs descriptors of its own";
  add({"plugin"});
  const Request in_memory{.input = *make_bytes(host(), "text")};
  {
    const FileLimit none(0);
    EXPECT_THAT(trail(load("x.note", in_memory)), HasSubstr("Too many open files"));
  }
  EXPECT_EQ(trail(load("x.note", in_memory)), "plugin");
}

TEST_F(LongUse, ASuspendedHostDoesNotBlameItsWorker) {
  add({"slow", "slow"});
  configuration().isolate = true;
  configuration().limits.worker_seconds = 2;
  const pid_t suspended = fork();
  if (suspended == 0) {
    // The alarm comes while the host waits for the worker, and its handler holds the whole host up.
    std::signal(SIGALRM, [](int) { sleep(3); });
    const auto loaded = load("a.note", {}, {.progress = [](double, std::string_view) { ualarm(10'000, 0); }});
    _exit(loaded ? 0 : 1);
  }
  int status = -1;
  waitpid(suspended, &status, 0);
  EXPECT_EQ(status, 0);
}
#endif

/// Its one file cannot be opened while `locked`, and each change shows in its status, as with chmod.
class LockableFiles final : public FileSystem {
 public:
  FileStatus status(const std::string& path) override {
    FileStatus status = inner->status(path);
    if (locked && status.type == FileType::file) status.version += 1000;
    return status;
  }
  Result<std::vector<FolderEntry>> list(const std::string& path) override { return inner->list(path); }
  Result<std::unique_ptr<OpenFile>> open(const std::string& path) override {
    if (locked) return failed("cannot open it: Permission denied");
    return inner->open(path);
  }

  std::shared_ptr<FileSystem> inner = memory_file_system();
  bool locked = false;
};

TEST_F(LongUse, AFileThatWasUnreadableIsStillWatched) {
  add({"plugin"});
  const auto files = std::make_shared<LockableFiles>();
  files->inner->write("/x.note", std::array<std::uint8_t, 1>{'a'}).value();
  options.files = files;
  EXPECT_TRUE(host().load("/x.note"));
  for (const bool locked : {true, false}) {
    files->locked = locked;
    EXPECT_THAT(host().poll_changes(), ElementsAre("/x.note"));
    EXPECT_EQ(!host().load("/x.note"), locked);
    EXPECT_THAT(host().poll_changes(), ElementsAre());
  }
}

TEST_F(LongUse, MissingPathsAreRememberedOnlyWithinTheBudget) {
  add({"plugin"});
  configuration().limits.cache_bytes = 100'000;
  for (int i = 0; i < 2000; ++i) EXPECT_FALSE(load(std::to_string(i) + ".note"));
  write("0.note", "");
  const std::string last = write("1999.note", "");
  EXPECT_THAT(host().poll_changes(), ElementsAre(last));
}

class Faults : public StageInBothModes {};
WAYSIDE_IN_BOTH_MODES(Faults);

TEST_P(Faults, APluginThatCannotBeUsedStopsOnlyFilesOfItsKind) {
  add({.id = "broken", .priority = 9, .capability = "[[loader]]\nkind = 'texture'", .library = "gone.so"});
  add({"pictures", "answer", 0, loader("texture", "png")});
  add({"notes"});
  write("a.png", "");
  EXPECT_EQ(trail(load("a.note")), "notes");
  EXPECT_THAT(trail(load("a.png")), HasSubstr("'broken' cannot be used"));
  EXPECT_EQ(load("a.png").fault(), Fault::unusable);
}

TEST_P(Faults, EachHasItsCodeAndARefusalHasNone) {
  add({"override", "pass", 1});
  add({"plugin"});
  const auto fault_of = [&](const char* act) {
    return load("a.note", {.parameters = {{"act", act}}, .plugin = "plugin"}).fault();
  };
  EXPECT_EQ(fault_of("answer"), Fault::none);
  EXPECT_EQ(fault_of("fail"), Fault::none);
  EXPECT_EQ(fault_of("throw"), Fault::exception);
  EXPECT_EQ(fault_of("invalid"), Fault::bad_result);
  EXPECT_EQ(fault_of("wrong-type"), Fault::bad_result);
  if (GetParam()) {
    EXPECT_EQ(fault_of("crash"), Fault::process_ended);
  }
}

TEST_P(Faults, WhatPassesALimitFailsATraversalAndAFailedModelNamesItsPlugin) {
  add({"placer", "place", 0, loader("object", "obj")});
  add({"modeller", "fail", 0, "[[generator]]\nname = 'model'"});
  add({"notes"});
  configuration().limits.file_bytes = 100;
  write("large.obj", std::string(101, ' '));
  write("top.obj", "large.obj");
  EXPECT_THAT(host().traverse(*load("top.obj")).error().message, HasSubstr("limits.file_bytes"));
  EXPECT_THAT(messages(host().traverse(*host().register_content({note}))),
              HasSubstr(note + ": error: at byte 12: 'modeller' could not make a model of the note: the ink is dry"));
}

TEST_P(Faults, FullStopsInALongStringAreNoKey) {
  std::string sentences;
  for (int i = 0; i < 70; ++i) sentences += "So. ";
  add({.id = "wordy", .more = "help = \"\"\"\n" + sentences + "\n\"\"\""});
  EXPECT_THAT(host().problems(), ElementsAre());
  EXPECT_EQ(trail(load("a.note")), "wordy");
}

TEST_P(Faults, NamesMatchWhateverTheirCaseAndNormalForm) {
  add({"looker", "look"});
  add({"packs", "answer", 0, "[[archive]]\nextensions = ['pack']"});
  write("Cafe\u0301/\u0218tiri \u0531.txt", "");
  write("Cafe\u0301/\u304B\u3099", "kana");
  write("data.pack", "STRASSE/E\u0301te\u0301/x=packed");
  write("a.note", "CAF\u00C9/\u304C data.pack/stra\u00DFe/\u00E9t\u00E9/X data.pack/stra\u00DFe");
  EXPECT_EQ(trail(load("a.note")), "[\u304B\u3099=kana][x=packed]<E\u0301te\u0301/>");
  EXPECT_TRUE(host().register_content({scratch / "caf\u00E9/\u0219TIRI \u0561.txt"}));
}

}  // namespace
}  // namespace wayside::testing
