#include "registry/settings_file.hpp"

namespace wayside::host {

Result<std::string> read_settings_file(const std::string& path, FileStatus* status) {
  constexpr std::uint64_t largest = 1U << 24U;
  const auto at_file = [&](const Error& error) { return Error{error.status, error.message, {path}}; };
  auto file = native_file_system()->open(path);
  if (!file) return at_file(file.error());
  if (status != nullptr) *status = (*file)->status();
  const std::uint64_t size = (*file)->status().size;
  if (size > largest) return at_file(failed("it is far too large to be a file of settings"));
  std::string text(size, '\0');
  const auto read = (*file)->read(0, {reinterpret_cast<std::uint8_t*>(text.data()), text.size()});
  if (!read) return at_file(read.error());
  return text;
}

}  // namespace wayside::host
