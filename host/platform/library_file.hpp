// Reading a library's file, whichever system it is for.
#pragma once

#include <cstdint>
#include <fstream>
#include <string>

namespace wayside::platform {

/// Functions throw Failure, with a reason that reads on from the file's name.
class LibraryFile {
 public:
  /// errno says why, if `file` is not open. It must start with `signature`, or else the reason says what it is instead.
  LibraryFile(std::ifstream file, std::string_view signature);

  [[nodiscard]] std::uint64_t size() const { return size_; }
  /// As many of them as the file has.
  std::string bytes(std::uint64_t offset, std::uint64_t most);
  template <class T>
  T read(std::uint64_t offset) {
    T value{};
    fill(offset, &value, sizeof value);
    return value;
  }

  [[noreturn]] static void cut_off();

 private:
  void fill(std::uint64_t offset, void* into, std::size_t count);

  std::ifstream file_;
  std::uint64_t size_ = 0;
};

}  // namespace wayside::platform
