// What the programs do with the operating system's files beyond FileSystem. std::filesystem cannot serve, since on
// Windows it stops at 260 characters. A path may be relative, and an error has only its cause.
#pragma once

#include <string>

#include <wayside/result.hpp>

namespace wayside::platform {

/// With those above it. One that exists is no error.
Result<void> make_folders(const std::string& path);
/// A file, a link, or a folder with all that it holds. It follows no link, and nothing there is no error.
Result<void> remove_all(const std::string& path);
/// A file, a link or an empty folder, if it can.
void remove_one(const std::string& path);
/// `to` must be free, or an empty folder.
Result<void> move_folder(const std::string& from, const std::string& to);

/// Even one that leads nowhere.
bool is_link(const std::string& path);
/// Through links, and whatever the spelling.
bool is_same_file(const std::string& a, const std::string& b);

// Windows has no such mark.
bool is_executable(const std::string& path);
void make_executable(const std::string& path);

}  // namespace wayside::platform
