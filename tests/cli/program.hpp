// Running the built `wayside` in a scratch folder.
#pragma once

#include <sys/wait.h>

#include "support/caps.hpp"
#include "support/stage.hpp"

namespace wayside::testing {

struct Ran {
  int status = -1;
  std::string out;
  std::string err;
};

/// Defines `until_said TEXT COUNT` for a script, which waits until standard error has that many lines with the text.
inline constexpr const char* waiting =
    "until_said() { for _ in $(seq 1200); do [[ $(grep -c \"$1\" .err) -ge $2 ]] && return; sleep 0.05; done; }\n";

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
