#include <wayside/testing.hpp>

namespace wayside::testing {

namespace {

HostOptions isolated(HostOptions options, std::shared_ptr<FileSystem> files) {
  options.user_plugins = false;
  options.files = std::move(files);
  if (!options.configuration) options.configuration.emplace();
  return options;
}

std::string absolute(std::string_view path) { return (path.starts_with('/') ? "" : "/") + std::string(path); }

}  // namespace

TestHost::TestHost(HostOptions options) : TestHost(options, options.files ? options.files : memory_file_system()) {}

TestHost::TestHost(HostOptions& options, std::shared_ptr<FileSystem> files)
    : Host(isolated(std::move(options), files)), files_(std::move(files)) {}

void TestHost::write(std::string_view path, std::string_view bytes) {
  write(path, std::span(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()));
}

void TestHost::write(std::string_view path, std::span<const std::uint8_t> bytes) {
  files_->write(absolute(path), bytes).value();
  poll_changes();
}

std::string TestHost::read(std::string_view path) {
  const auto file = *files_->open(absolute(path));
  std::string bytes(file->status().size, '\0');
  file->read(0, {reinterpret_cast<std::uint8_t*>(bytes.data()), bytes.size()}).value();
  return bytes;
}

}  // namespace wayside::testing
