// Testing a plugin against a real host, with files in memory.
#pragma once

#include <wayside/host.hpp>

namespace wayside::testing {

/// A host with the bundled plugins and those that the options add, none of the user's settings, and an empty file
/// system whose working folder is `/`.
class TestHost : public Host {
 public:
  explicit TestHost(HostOptions options = {});

  /// Makes or replaces a file. The next request sees it.
  void write(std::string_view path, std::string_view bytes);
  void write(std::string_view path, std::span<const std::uint8_t> bytes);
  /// A file's bytes. Throws Failure if there is no such file.
  std::string read(std::string_view path);

 private:
  TestHost(HostOptions& options, std::shared_ptr<FileSystem> files);
  std::shared_ptr<FileSystem> files_;
};

/// Every diagnostic and then any error, a line each as `wayside check` prints them. Empty for a clean result.
template <class T>
std::string messages(const Outcome<T>& outcome) {
  std::string text;
  for (const Diagnostic& diagnostic : outcome.diagnostics()) text.append(to_string(diagnostic)).push_back('\n');
  if (!outcome) text.append(to_string(outcome.error())).push_back('\n');
  return text;
}

}  // namespace wayside::testing
