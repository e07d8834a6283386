// Where tests and benchmarks find things. They run in the root of the checkout, so `sdk/samples/...` works as it is.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>

namespace wayside::testing {

/// The build tree that this program is part of.
inline std::filesystem::path build_folder() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path().parent_path();
}

/// The corpus of real files that lies beside some checkouts, or what WAYSIDE_CORPUS names. Empty if there is none.
inline std::string corpus_folder() {
  const char* named = std::getenv("WAYSIDE_CORPUS");
  std::error_code missing;
  return std::filesystem::canonical(named != nullptr ? named : "../shared/data", missing).string();
}

/// A new folder that is removed with all that it holds.
class ScratchFolder {
 public:
  ScratchFolder() : path_((std::filesystem::temp_directory_path() / "wayside-XXXXXX").string()) {
    if (mkdtemp(path_.data()) == nullptr) throw std::runtime_error("cannot make " + path_);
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
