#include "registry/python.hpp"

#include "platform/folders.hpp"
#include "platform/message.hpp"
#include "platform/path.hpp"
#include "registry/later.hpp"

namespace wayside {

bool is_script(const PluginInfo& plugin) { return has_extension(plugin.library, "py"); }

void set_python(HostOptions& options, std::string program) { change(options.later).pythons = {std::move(program)}; }

Result<Texts> host::find_pythons(const HostOptions& options) {
  const Texts& given = settings_in(options.later).pythons;
  const std::string chosen = given.empty() ? platform::environment("WAYSIDE_PYTHON") : given.front();
  const std::string name = !chosen.empty() ? chosen : platform::is_windows ? "python.exe" : "python3";
  const bool lacks_extension = platform::is_windows && !has_extension(name, "exe");
  Texts names{lacks_extension ? name + ".exe" : name};
  // By default, Python's installer for Windows puts only its launcher on the PATH.
  if (platform::is_windows && chosen.empty()) names.emplace_back("py.exe");
  const auto files = native_file_system();
  Texts places{absolute_path(files->working_folder(), names.front())};
  if (file_name(name) == name) {
    places.clear();
    for (const std::string& each : names) {
      for (const std::string& folder : platform::search_path("PATH")) {
        // A relative entry would run a program of whichever add-on the user happens to stand in.
        if (is_absolute(folder)) places.push_back(child_of(folder, each));
      }
    }
  }
  std::erase_if(places, [&](const std::string& path) { return files->status(path).type != FileType::file; });
  if (!places.empty()) return places;
  return failed(concat("is written in Python, but there is no '", name, file_name(name) == name ? "' on the PATH" : "'",
                       "; install Python 3 with NumPy, or set WAYSIDE_PYTHON to its path"));
}

}  // namespace wayside
