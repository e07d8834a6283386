#include "registry/library.hpp"

#include <boost/dll/runtime_symbol_info.hpp>
#include <boost/dll/shared_library.hpp>

#include "message.hpp"

namespace wayside::host {

namespace dll = boost::dll;

Result<Library> open_library(const std::string& path) {
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) {
    return failed(concat("its library ", path, " is missing; build the plugin, or correct 'library' in its manifest"));
  }
  std::shared_ptr<dll::shared_library> library;
  try {
    // Binding lazily would let a missing symbol end the process later. Only the throwing form has the loader's reason.
    library = std::make_shared<dll::shared_library>(path, dll::load_mode::rtld_now | dll::load_mode::rtld_local);
  } catch (const std::exception& error) {
    std::string_view reason = error.what();
    constexpr std::string_view before = "dlerror: ";
    if (const auto start = reason.find(before); start != std::string_view::npos) {
      reason.remove_prefix(start + before.size());
      reason = reason.substr(0, reason.rfind("): "));
    }
    return failed(concat("its library cannot be opened: ", reason));
  }
  if (!library->has(WAYSIDE_ENTRY_SYMBOL)) {
    return failed(concat("its library ", path, " does not export ", WAYSIDE_ENTRY_SYMBOL,
                         "; a C++ plugin needs the line WAYSIDE_PLUGIN(YourClass)"));
  }
  return Library{&library->get<const void*(wayside_string)>(WAYSIDE_ENTRY_SYMBOL), library};
}

std::vector<std::string> installed_library_folders() {
  std::vector<std::string> folders;
  std::error_code error;
  if (const auto program = dll::program_location(error); !error) {
    folders.push_back(program.parent_path().parent_path() / "lib");
  }
  if (const auto library = dll::this_line_location(error); !error) {
    if (const auto real = std::filesystem::canonical(library, error); !error) folders.push_back(real.parent_path());
  }
  return folders;
}

}  // namespace wayside::host
