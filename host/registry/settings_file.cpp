#include "registry/settings_file.hpp"

namespace wayside::host {

Result<void> check_settings_size(std::uint64_t bytes, const std::string& path) {
  constexpr std::uint64_t largest = 1U << 24U;
  if (bytes > largest) return failed("it is far too large to be a file of settings", {path});
  return {};
}

Result<std::string> read_settings_file(const std::string& path, FileStatus* status) {
  const auto at_file = [&](const Error& error) { return Error{error.status, error.message, {path}}; };
  auto file = native_file_system()->open(path);
  if (!file) return at_file(file.error());
  if (status != nullptr) *status = (*file)->status();
  const std::uint64_t size = (*file)->status().size;
  if (const auto fits = check_settings_size(size, path); !fits) return fits.error();
  std::string text(size, '\0');
  const auto read = (*file)->read(0, {reinterpret_cast<std::uint8_t*>(text.data()), text.size()});
  if (!read) return at_file(read.error());
  return text;
}

}  // namespace wayside::host
