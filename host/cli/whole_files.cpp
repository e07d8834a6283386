#include "whole_files.hpp"

#include <wayside/host/file_system.hpp>

#include "platform/file_operations.hpp"
#include "platform/path.hpp"
#include "sharing/contents.hpp"

namespace wayside::cli {

std::string from_working_folder(const std::string& path) {
  return host::absolute_path(native_file_system()->working_folder(), path);
}

std::string read_file(const std::string& path) {
  const auto file = native_file_system()->open(path);
  if (!file) throw Failure(failed(file.error().message, {path}));
  const std::uint64_t size = (*file)->status().size;
  if (size > most_package_bytes)
    throw Failure(failed("it has more than 1 GiB, which is the most for a package", {path}));
  std::string bytes(size, '\0');
  const auto read = (*file)->read(0, {reinterpret_cast<std::uint8_t*>(bytes.data()), bytes.size()});
  if (!read) throw Failure(failed(read.error().message, {path}));
  return bytes;
}

void write_file(const std::string& path, std::string_view bytes) {
  const auto written =
      native_file_system()->write(path, {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
  if (!written) throw Failure(failed(written.error().message, {path}));
}

std::string make_folder(const std::string& folder) {
  const Result<void> made = platform::make_folders(folder);
  if (!made) throw Failure(failed("cannot make this folder: " + made.error().message, {folder}));
  return folder;
}

bool is_empty_folder(const std::string& path) {
  const auto entries = native_file_system()->list(path);
  return entries && entries->empty();
}

}  // namespace wayside::cli
