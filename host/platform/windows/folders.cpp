#include "platform/folders.hpp"

#include <wayside/notation/names.hpp>

#include "platform/path.hpp"
#include "platform/windows/win32.hpp"

namespace wayside::platform {

namespace {

/// `name` in the folder that a variable gives.
std::string folder_under(const char* variable, std::string_view name) {
  const std::string named = environment(variable);
  return host::is_absolute(named) ? absolute_path(absolute_path(current_folder(), named), name) : std::string();
}

std::string file_of(HMODULE module) {
  return host::normal_path(
      text_from([&](wchar_t* text, DWORD size) { return GetModuleFileNameW(module, text, size); }));
}

/// A folder above the program's own is trusted only in the layout of an installation. Any user can make `C:\lib`.
std::string prefix_of(const std::string& file) {
  const std::string_view folder = host::parent_of(file);
  return fold_name(folder).ends_with("/bin") ? std::string(host::parent_of(folder)) : std::string();
}

}  // namespace

std::string environment(const char* variable) {
  return text_from([name = to_utf16(variable)](wchar_t* text, DWORD size) {
    return GetEnvironmentVariableW(name.c_str(), text, size);
  });
}

std::string home_folder() { return folder_under("USERPROFILE", ""); }
std::string user_configuration_folder() { return folder_under("APPDATA", "Wayside"); }
std::string user_plugin_folder() { return folder_under("APPDATA", "Wayside/plugins"); }

std::string own_program() { return file_of(nullptr); }
std::string installation_prefix() { return prefix_of(own_program()); }

std::string own_module() {
  HMODULE module = nullptr;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                     reinterpret_cast<const wchar_t*>(&own_module), &module);
  return file_of(module);
}

std::vector<std::string> installed_library_folders() {
  std::vector<std::string> folders;
  for (const std::string& prefix : {installation_prefix(), prefix_of(own_module())}) {
    if (!prefix.empty()) folders.push_back(host::child_of(prefix, "lib"));
  }
  folders.emplace_back(host::parent_of(own_module()));
  return folders;
}

}  // namespace wayside::platform
