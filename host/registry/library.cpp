#include "registry/library.hpp"

#include <filesystem>
#include <random>

#include "platform/message.hpp"

namespace wayside::host {

namespace {

/// Beside the original if it can, where the libraries that it names by $ORIGIN are still found.
Result<platform::SharedLibrary> open_copy(const std::filesystem::path& path) {
  std::random_device random;
  const std::string name = concat(".wayside-", random(), random(), path.extension().string());
  std::error_code error;
  std::error_code ignored;
  for (const auto& folder : {path.parent_path(), std::filesystem::temp_directory_path(ignored)}) {
    if (folder.empty()) continue;
    std::optional<Result<platform::SharedLibrary>> opened;
    if (std::filesystem::copy_file(path, folder / name, error)) opened = platform::SharedLibrary::open(folder / name);
    std::filesystem::remove(folder / name, ignored);  // Also the part of it that a full disk leaves.
    if (opened) return *opened;
  }
  return failed("cannot be copied for reloading: " + error.message());
}

}  // namespace

Result<Library> Libraries::open(const std::string& path) {
  const FileStatus status = native_file_system()->status(path);
  if (status.type == FileType::missing) {
    return failed(concat("its library ", path, " is missing; build the plugin, or correct 'library' in its manifest"));
  }
  if (status.type != FileType::file) return failed(concat("its library ", path, " is not a regular file"));

  std::unique_lock lock(mutex_);
  const bool rebuilt = first_opened_.try_emplace(path, status).first->second != status;
  lock.unlock();
  const auto library = rebuilt ? open_copy(path) : platform::SharedLibrary::open(path);
  if (!library) return failed(concat("its library ", path, " ", library.error().message));
  const auto entry = reinterpret_cast<wayside_entry>(library->symbol(WAYSIDE_ENTRY_SYMBOL));
  if (entry == nullptr) {
    return failed(concat("its library ", path, " does not export ", WAYSIDE_ENTRY_SYMBOL,
                         "; a C++ plugin needs the line WAYSIDE_PLUGIN(YourClass)"));
  }
  return Library{entry, *library};
}

}  // namespace wayside::host
