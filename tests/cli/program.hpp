// Running the built `wayside` in a scratch folder.
#pragma once

#include <sys/wait.h>

#include "support/stage.hpp"

namespace wayside::testing {

struct Ran {
  int status = -1;
  std::string out;
  std::string err;
};

class ProgramTest : public Stage {
 protected:
  /// Runs a shell script in which `wayside` is the built program, with none of the user's settings.
  [[nodiscard]] Ran shell(const std::string& script) const {
    write(".script", "cd '" + scratch.path() + "'\nexport HOME=$PWD PATH='" + (build_folder() / "bin").string() +
                         "':$PATH\nunset XDG_CONFIG_HOME XDG_DATA_HOME WAYSIDE_PLUGIN_PATH\nexec >.out 2>.err\n" +
                         script);
    // NOLINTNEXTLINE(bugprone-command-processor): the tests use the program as a script would.
    const int status = std::system(("bash " + scratch / ".script").c_str());
    return {WEXITSTATUS(status), read(".out"), read(".err")};
  }
  [[nodiscard]] bool exists(const std::string& name) const { return std::filesystem::exists(scratch / name); }
};

}  // namespace wayside::testing
