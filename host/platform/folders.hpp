// Where the user's folders and the installation are.
#pragma once

#include <string>
#include <vector>

#include "platform/system.hpp"

namespace wayside::platform {

// Each of these three is empty if the user has none.
std::string home_folder();
/// Holds config.toml.
std::string user_configuration_folder();
std::string user_plugin_folder();

// For messages.
inline constexpr std::string_view usual_configuration =
    is_windows ? R"(%APPDATA%\Wayside\config.toml)" : "~/.config/wayside/config.toml";
inline constexpr std::string_view plugin_folder_variables = is_windows ? "APPDATA" : "HOME or XDG_DATA_HOME";

/// Empty if it is not set.
std::string environment(const char* variable);
/// The entries of an environment variable that lists folders as PATH does, without empty ones.
std::vector<std::string> search_path(const char* variable);

/// The path of this program. Empty if that cannot be learnt.
std::string own_program();
/// The folder above the one that holds this program. Empty if that cannot be learnt.
std::string installation_prefix();
/// `lib` under that prefix, and the folder that the calling library was loaded from. On Windows that is `bin`, so `lib`
/// beside it comes between.
std::vector<std::string> installed_library_folders();

}  // namespace wayside::platform
