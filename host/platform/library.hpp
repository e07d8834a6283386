// Shared libraries: opening them, and reading what they export and need.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include <wayside/result.hpp>

namespace wayside::platform {

/// Open for as long as a copy of it lives. Its file can be replaced meanwhile.
class SharedLibrary {
 public:
  SharedLibrary() = default;
  /// `path` may also be the bare name of a library of the system. A reason reads on from the library's name, as in "is
  /// cut off".
  static Result<SharedLibrary> open(const std::string& path);
  /// Gives the file's new code, though this process may still hold its old code.
  static Result<SharedLibrary> open_rebuilt(const std::string& path);

  /// Null if it exports no such symbol.
  [[nodiscard]] void* symbol(const char* name) const;

 private:
  std::shared_ptr<void> handle_;
};

/// The file that a manifest means by `named`: this system's build of a `.so` or a `.dll`. If only the other system's
/// exists it gives that, which `open` then refuses with the reason.
std::string choose_library(const std::string& named, const std::function<bool(const std::string&)>& exists);

/// Whether the file is a whole library for this system, with a reason as from `open`. It runs none of it.
Result<void> check_library(const std::string& path);

struct LibraryLinks {
  std::vector<std::string> exported;  ///< Its symbols, without those that the linker adds to every library.
  std::vector<std::string> needed;    ///< The names of the libraries that it links.
};

/// Reads the file, and runs none of it.
Result<LibraryLinks> read_links(const std::string& path);

}  // namespace wayside::platform
