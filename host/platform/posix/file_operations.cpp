#include "platform/file_operations.hpp"

#include <filesystem>

namespace wayside::platform {

namespace {

namespace fs = std::filesystem;

Result<void> result_of(const std::error_code& error) { return error ? failed(error.message()) : Result<void>(); }

}  // namespace

Result<void> make_folders(const std::string& path) {
  std::error_code error;
  fs::create_directories(path, error);
  return result_of(error);
}

Result<void> remove_all(const std::string& path) {
  std::error_code error;
  fs::remove_all(path, error);
  return result_of(error);
}

void remove_one(const std::string& path) {
  std::error_code ignored;
  fs::remove(path, ignored);
}

Result<void> move_folder(const std::string& from, const std::string& to) {
  std::error_code error;
  fs::rename(from, to, error);
  return result_of(error);
}

bool is_link(const std::string& path) {
  std::error_code ignored;
  return fs::is_symlink(path, ignored);
}

bool is_same_file(const std::string& a, const std::string& b) {
  std::error_code ignored;
  return fs::equivalent(a, b, ignored);
}

bool is_executable(const std::string& path) {
  std::error_code error;
  const fs::perms rights = fs::status(path, error).permissions();
  return !error && (rights & fs::perms::owner_exec) != fs::perms::none;
}

void make_executable(const std::string& path) {
  std::error_code ignored;
  fs::permissions(path, fs::perms::owner_exec, fs::perm_options::add, ignored);
}

}  // namespace wayside::platform
