#include "platform/folders.hpp"

#include <cstdlib>
#include <filesystem>

#include <dlfcn.h>

#include "platform/path.hpp"

namespace wayside::platform {

std::string environment(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr ? value : "";
}

namespace {

/// `name` in the folder that an XDG variable gives, or in its default under the user's home.
std::string xdg_folder(const char* variable, std::string_view under_home, std::string_view name) {
  if (const std::string named = environment(variable); named.starts_with('/')) return host::child_of(named, name);
  const std::string home = home_folder();
  return home.empty() ? home : host::child_of(host::child_of(home, under_home), name);
}

}  // namespace

std::string home_folder() {
  const std::string home = environment("HOME");
  return home.starts_with('/') ? home : std::string();
}

std::string user_configuration_folder() { return xdg_folder("XDG_CONFIG_HOME", ".config", "wayside"); }
std::string user_plugin_folder() { return xdg_folder("XDG_DATA_HOME", ".local/share", "wayside/plugins"); }

std::string own_program() {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

std::string installation_prefix() { return std::filesystem::path(own_program()).parent_path().parent_path(); }

std::vector<std::string> installed_library_folders() {
  std::vector<std::string> folders;
  if (const std::string prefix = installation_prefix(); !prefix.empty())
    folders.push_back(host::child_of(prefix, "lib"));
  if (Dl_info own{}; dladdr(reinterpret_cast<void*>(&installed_library_folders), &own) != 0) {
    std::error_code error;
    if (const auto real = std::filesystem::canonical(own.dli_fname, error); !error)
      folders.push_back(real.parent_path());
  }
  return folders;
}

}  // namespace wayside::platform
