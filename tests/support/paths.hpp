// Where tests and benchmarks find things. They run in the root of the checkout, so `sdk/samples/...` works as it is.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <random>
#include <string>

namespace wayside::testing {

#ifdef _WIN32
inline constexpr bool on_windows = true;
#else
inline constexpr bool on_windows = false;
#endif

/// On Windows, a path takes a plain string for one in the user's code page.
inline std::filesystem::path from_utf8(const std::string& path) { return std::u8string(path.begin(), path.end()); }

/// The build tree that this program is part of.
inline std::filesystem::path build_folder() {
#ifdef _WIN32
  const std::filesystem::path program = _pgmptr;
#else
  const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe");
#endif
  return program.parent_path().parent_path().parent_path();
}

/// The corpus of real files that lies beside some checkouts, or what WAYSIDE_CORPUS names. Empty if there is none.
inline std::string corpus_folder() {
  const char* named = std::getenv("WAYSIDE_CORPUS");
  std::error_code missing;
  return std::filesystem::canonical(named != nullptr ? named : "../shared/data", missing).generic_string();
}

/// A new folder that is removed with all that it holds.
class ScratchFolder {
 public:
  ScratchFolder() {
    do {
      const std::string name = "wayside-" + std::to_string(std::random_device()());
      path_ = (std::filesystem::temp_directory_path() / name).generic_string();
    } while (!std::filesystem::create_directory(path_));
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] const std::string& path() const { return path_; }
  std::string operator/(const std::string& name) const { return path_ + "/" + name; }

 private:
  std::string path_;
};

}  // namespace wayside::testing
