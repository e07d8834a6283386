// A scratch folder with manifests for the really built test plugins, and a host over it.
#pragma once

#include <fstream>

#include <gmock/gmock.h>

#include <wayside/testing.hpp>

#include "support/paths.hpp"

namespace wayside::testing {

inline std::string test_library(const std::string& name) {
  return (build_folder() / "tests/libraries" / name / (name + (on_windows ? ".dll" : ".so"))).generic_string();
}

/// One manifest for tests/fixtures/plugins/puppet.cpp.
struct Part {
  std::string id;
  std::string act = "answer";
  int priority = 0;
  std::string capability = "[[loader]]\nkind = 'note'\nextensions = ['note']";
  std::string more;  ///< Further tables.
  std::string library = test_library("puppet");
  std::string folder = "plugins";
};

class Stage : public ::testing::Test {
 protected:
  std::string write(const std::string& name, const std::string& text) const {
    const std::filesystem::path path = from_utf8(scratch / name);
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << text;
    return scratch / name;
  }
  [[nodiscard]] std::string read(const std::string& name) const {
    std::ostringstream text;
    text << std::ifstream(from_utf8(scratch / name), std::ios::binary).rdbuf();
    return text.str();
  }

  void add(const Part& part) const {
    write(part.folder + "/" + part.id + "/plugin.toml",
          "format = 1\nid = '" + part.id + "'\nversion = '1'\nlibrary = '" + part.library + "'\n" + part.capability +
              "\npriority = " + std::to_string(part.priority) + "\n[parameters.act]\ntype = 'text'\ndefault = '" +
              part.act + "'\n[parameters.name]\ntype = 'text'\ndefault = '" + part.id + "'\n" + part.more);
  }
  static std::string loader(const std::string& kind, const std::string& extension, const std::string& more = {}) {
    return "[[loader]]\nkind = '" + kind + "'\nextensions = ['" + extension + "']\n" + more;
  }

  /// Made at first use, from `options` and the manifests so far.
  Host& host() {
    if (!host_) host_ = std::make_unique<Host>(options);
    return *host_;
  }
  void end_host() { host_.reset(); }
  Configuration& configuration() { return *options.configuration; }

  Outcome<Content> load(const std::string& name, Request request = {}, const CallOptions& call = {}) {
    request.source = scratch / name;
    return host().load(request, call);
  }
  /// The trail of a note, or else the error.
  static std::string trail(const Result<Content>& note) {
    return note ? std::string(note->text("trail")) : to_string(note.error());
  }

  ScratchFolder scratch;
  HostOptions options{.plugin_folders = {scratch / "plugins"},
                      .user_plugins = false,
                      .bundled_plugins = false,
                      .configuration = Configuration()};
  std::string note = write("a.note", "hello");

 private:
  std::unique_ptr<Host> host_;
};

/// Runs each test with plugins in the host's process, and again with each in a worker.
class StageInBothModes : public Stage, public ::testing::WithParamInterface<bool> {
 protected:
  StageInBothModes() { configuration().isolate = GetParam(); }
};

#define WAYSIDE_IN_BOTH_MODES(Suite)                        \
  INSTANTIATE_TEST_SUITE_P(Modes, Suite, ::testing::Bool(), \
                           [](const auto& mode) { return mode.param ? "Isolated" : "InProcess"; })

}  // namespace wayside::testing
