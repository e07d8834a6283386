// The files and folders that `new`, `pack` and `install` handle themselves. Functions throw Failure, with the path.
#pragma once

#include <string>
#include <string_view>

namespace wayside::cli {

std::string from_working_folder(const std::string& path);

std::string read_file(const std::string& path);
void write_file(const std::string& path, std::string_view bytes);

/// With those above it. Gives the folder.
std::string make_folder(const std::string& folder);
bool is_empty_folder(const std::string& path);

}  // namespace wayside::cli
