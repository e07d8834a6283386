// Where the user's folders and the installation are.
#pragma once

#include <string>
#include <vector>

namespace wayside::platform {

// Each of these three is empty if the user has none.
std::string home_folder();
/// Holds config.toml.
std::string user_configuration_folder();
std::string user_plugin_folder();

/// Empty if it is not set.
std::string environment(const char* variable);
/// The entries of an environment variable that lists folders, without empty ones.
std::vector<std::string> search_path(const char* variable);

/// The folder above the one that holds this program. Empty if that cannot be learnt.
std::string installation_prefix();
/// `lib` under that prefix, and the folder that the calling library was loaded from.
std::vector<std::string> installed_library_folders();

}  // namespace wayside::platform
