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
  const std::string name = chosen.empty() ? "python3" : chosen;
  const auto files = native_file_system();
  Texts places{absolute_path(files->working_folder(), name)};
  if (file_name(name) == name) {
    places.clear();
    for (const std::string& folder : platform::search_path("PATH")) {
      // A relative entry would run a program of whichever add-on the user happens to stand in.
      if (is_absolute(folder)) places.push_back(child_of(folder, name));
    }
  }
  std::erase_if(places, [&](const std::string& path) { return files->status(path).type != FileType::file; });
  if (!places.empty()) return places;
  return failed(concat("is written in Python, but there is no '", name, file_name(name) == name ? "' on the PATH" : "'",
                       "; install Python 3 with NumPy, or set WAYSIDE_PYTHON to its path"));
}

}  // namespace wayside
