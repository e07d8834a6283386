#include "registry/library.hpp"

#include "platform/message.hpp"

namespace wayside::host {

Result<Library> Libraries::open(const std::string& path) {
  const FileStatus status = native_file_system()->status(path);
  if (status.type == FileType::missing) {
    return failed(concat("its library ", path, " is missing; build the plugin, or correct 'library' in its manifest"));
  }
  if (status.type != FileType::file) return failed(concat("its library ", path, " is not a regular file"));

  std::unique_lock lock(mutex_);
  const bool rebuilt = first_opened_.try_emplace(path, status).first->second != status;
  lock.unlock();
  const auto library = rebuilt ? platform::SharedLibrary::open_rebuilt(path) : platform::SharedLibrary::open(path);
  if (!library) return failed(concat("its library ", path, " ", library.error().message));
  const auto entry = reinterpret_cast<wayside_entry>(library->symbol(WAYSIDE_ENTRY_SYMBOL));
  if (entry == nullptr) {
    return failed(concat("its library ", path, " does not export ", WAYSIDE_ENTRY_SYMBOL,
                         "; a C++ plugin needs the line WAYSIDE_PLUGIN(YourClass)"));
  }
  return Library{entry, *library};
}

}  // namespace wayside::host
