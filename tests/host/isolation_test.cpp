#include <csignal>

#ifndef _WIN32
#include <sys/wait.h>
#include <unistd.h>
#endif

#include "host/system.hpp"
#include "support/stage.hpp"

namespace wayside::testing {
namespace {

using ::testing::HasSubstr;

class Isolation : public Stage {
 protected:
  Isolation() {
    add({"override", "wrap", 1});
    add({"risky"});
    configuration().plugins["risky"].isolate = true;
  }
  /// What one request for `act` says, after checking that the next one works.
  std::string failure(const std::string& act, const CallOptions& call = {}) {
    const auto loaded = load("a.note", {.parameters = {{"act", act}}, .plugin = "risky"}, call);
    EXPECT_EQ(trail(load("a.note", {}, {.cache = false})), "override > risky");
    return trail(loaded);
  }
  int worker() { return load("a.note", {}, {.cache = false})->value<std::int32_t>("process"); }
  /// A process that has died but that nobody has waited for counts as gone.
  static bool is_running(pid_t process) {
    std::string line;
    std::getline(std::ifstream("/proc/" + std::to_string(process) + "/stat"), line);
    return !line.empty() && line.find(") Z ") == std::string::npos;
  }
};

TEST_F(Isolation, OneWorkerServesManyRequestsAndEndsWithItsHost) {
  const int process = worker();
  EXPECT_NE(process, own_process());
  EXPECT_EQ(worker(), process);
  end_host();
  EXPECT_FALSE(process_exists(process));
}

TEST_F(Isolation, ACrashFailsOneRequestWithTheNameAndTheCause) {
  EXPECT_EQ(failure("crash"), note + ": error: the plugin 'risky' crashed (" +
                                  (on_windows ? "Access violation)" : "Segmentation fault)"));
  EXPECT_THAT(failure("abort"), HasSubstr("the plugin 'risky' crashed (Aborted)"));
  EXPECT_THAT(failure("exit"), HasSubstr("the plugin 'risky' ended its process with exit status 3"));
}

TEST_F(Isolation, AHangMeetsTheTimeOut) {
  configuration().limits.worker_seconds = 0.2;
  const auto loaded = load("a.note", {.parameters = {{"act", "hang"}}, .plugin = "risky"});
  EXPECT_THAT(trail(loaded), HasSubstr("the plugin 'risky' was stopped, since it gave no answer in 0.2 s"));
}

TEST_F(Isolation, RunawayMemoryMeetsItsLimit) {
  configuration().limits.worker_bytes = 400'000'000;
  EXPECT_THAT(failure("hog"), HasSubstr("'risky' was stopped, since it used more than 400000000 bytes of memory"));
}

TEST_F(Isolation, APluginThatIgnoresCancellationIsStopped) {
  const std::stop_source stop;
  EXPECT_THAT(failure("hang", {stop.get_token(), [&](double, std::string_view) { stop.request_stop(); }}),
              HasSubstr("cancelled"));
}

TEST_F(Isolation, WhatWasBuiltAroundACrashIsNotCached) {
  add({"follower", "follow", 0, loader("note", "list")});
  add({"crasher", "crash", 0, loader("note", "bad")});
  configuration().isolate = true;
  write("x.bad", "");
  write("x.list", "x.bad a.note");
  const auto first = load("x.list");
  EXPECT_EQ(trail(first), "x.list(!override > risky)");
  EXPECT_THAT(messages(first), HasSubstr("x.list:1: error: x.bad: the plugin 'crasher' crashed"));
  EXPECT_NE(load("x.list")->record(), first->record());
}

TEST_F(Isolation, AnOverrideThatGetsTheNextResultAheadGivesTheSameAnswers) {
  add({"ahead", "unprobing", 9, loader("note", "text", "override = true")});
  add({"below", "warn", 0, loader("note", "text")});
  configuration().isolate = true;
  const auto loaded = [&](const std::string& name, const Parameters& parameters = {}) {
    write(name, "");
    const auto outcome = load(name, {.kind = "note", .parameters = parameters}, {.trace = true});
    return trail(outcome) + ", " + std::to_string(outcome.diagnostics().size()) + " warning, " +
           std::to_string(outcome.trace()->steps.front().calls.size()) + " requests";
  };
  EXPECT_EQ(loaded("1.text"), "ahead > below, 1 warning, 2 requests");
  EXPECT_EQ(loaded("2.text"), "ahead > below, 1 warning, 1 requests");
  EXPECT_THAT(loaded("3.text", {{"act", "decline"}}), HasSubstr("no plugin can load this"));
  EXPECT_EQ(loaded("4.text", {{"act", "answer"}}), "ahead, 0 warning, 0 requests");
  EXPECT_EQ(loaded("5.text"), "ahead > below, 1 warning, 2 requests");
}

TEST_F(Isolation, AWorkerThatDiedWhileIdleIsReplaced) {
  const int process = worker();
  kill_process(process);
  EXPECT_NE(worker(), process);
}

TEST_F(Isolation, ASessionThatCrashedSaysSoAndAnotherCanBeOpened) {
  add({"tally", "answer", 0, "[[session]]\nname = 'tally'"});
  configuration().isolate = true;
  Session session = *host().open_session({.kind = "tally"});
  EXPECT_THAT(trail(session.query({{"act", "crash"}})), HasSubstr("'tally' crashed"));
  EXPECT_THAT(trail(session.query({})), HasSubstr("the session was lost"));
  EXPECT_EQ(trail(host().open_session({.kind = "tally"})->query({{"add", 3}})), "3");
}

#ifndef _WIN32  // Windows has a test of its own.
TEST_F(Isolation, AHungWorkerDoesNotOutliveAKilledHost) {
  const pid_t doomed = fork();
  if (doomed == 0) {
    const auto note_and_die = [&](double, std::string_view process) {
      write("worker", std::string(process));
      raise(SIGKILL);
    };
    (void)load("a.note", {.parameters = {{"act", "hang"}}, .plugin = "risky"}, {.progress = note_and_die});
    _exit(1);
  }
  int status = 0;
  waitpid(doomed, &status, 0);
  ASSERT_TRUE(WIFSIGNALED(status));
  const pid_t process = std::stoi(read("worker"));
  for (int wait = 0; wait < 3000 && is_running(process); ++wait) usleep(10'000);
  EXPECT_FALSE(is_running(process));
}
#endif

}  // namespace
}  // namespace wayside::testing
