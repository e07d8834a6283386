// The host that a target loads its input in, and what every outcome must satisfy.
#pragma once

#include <filesystem>

#include <wayside/testing.hpp>

namespace wayside::fuzz {

/// Ends the process, which is how libFuzzer learns of a fault that no sanitizer sees.
void require(bool holds, std::string_view otherwise);

/// Whether there is a result. The host survives a plugin that throws or makes invalid content, but the user then learns
/// neither the place nor the cause, so both end the process.
bool inspect(const Error* error, const Report& report);
template <class T>
bool taken(const Outcome<T>& outcome) {
  return inspect(outcome ? nullptr : &outcome.error(), outcome);
}

std::string file_bytes(const std::filesystem::path& path);
std::span<const std::uint8_t> as_bytes(std::string_view text);

/// Small enough that any input is read in a moment.
Limits small_limits();

/// Opens a bundled plugin's library for good, so that its coverage counters last, and gives its path.
std::string pin_plugin(std::string_view id);

/// Options for a host with only these bundled plugins, small limits, and the files of companions/ in memory.
HostOptions options_with(std::initializer_list<std::string_view> plugins);

class Testbed {
 public:
  explicit Testbed(HostOptions options) : options_(std::move(options)) {}

  /// The host, with `input` in each of the files.
  Host& with_copies(std::string_view input, std::initializer_list<const char*> paths);
  /// The host, with `input` cut at lines of `=====` into the files. Those left over are empty.
  Host& with_parts(std::string_view input, std::initializer_list<const char*> paths);

 private:
  Host& refreshed();

  HostOptions options_;
  std::optional<testing::TestHost> host_;
  std::size_t uses_ = 0;
};

/// A real file in memory, for what does not read through a host.
class MemoryFile {
 public:
  explicit MemoryFile(std::string_view bytes = {});
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile();

  [[nodiscard]] int descriptor() const { return descriptor_; }
  /// Child processes can open it too.
  [[nodiscard]] std::string path() const;

 private:
  int descriptor_;
};

}  // namespace wayside::fuzz
