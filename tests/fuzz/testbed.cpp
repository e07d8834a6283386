#include "testbed.hpp"

#include <fstream>
#include <iostream>
#include <sstream>

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include "support/paths.hpp"

namespace wayside::fuzz {

namespace {

void inspect(const Diagnostic& diagnostic) {
  require(!diagnostic.message.empty(), "a problem has no message");
  for (const char* sign : {"the plugin threw", "the plugin ran out of memory", "invalid content of type"}) {
    if (diagnostic.message.starts_with(sign)) require(false, to_string(diagnostic));
  }
}

}  // namespace

void require(bool holds, std::string_view otherwise) {
  if (holds) return;
  std::cerr << "FAULT: " << otherwise << '\n';
  std::abort();
}

bool inspect(const Error* error, const Report& report) {
  for (const Diagnostic& diagnostic : report.diagnostics()) inspect(diagnostic);
  if (error != nullptr) inspect(error->diagnostic());
  return error == nullptr;
}

std::string file_bytes(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  require(file.is_open(), "cannot open " + path.string());
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

std::span<const std::uint8_t> as_bytes(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

Limits small_limits() {
  return {.file_bytes = 1U << 20U,
          .samples = 1U << 16U,
          .vertices = 20'000,
          .placements = 5'000,
          .calls = 1'000,
          .threads = 1,
          .cache_bytes = 1U << 24U};
}

std::string pin_plugin(std::string_view id) {
  std::string library = testing::build_folder() / "lib/wayside/plugins" / id / (std::string(id) + ".so");
  require(dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL) != nullptr, "cannot open " + library);
  return library;
}

HostOptions options_with(std::initializer_list<std::string_view> plugins) {
  HostOptions options{.user_plugins = false,
                      .bundled_plugins = false,
                      .configuration = Configuration{.limits = small_limits()},
                      .files = memory_file_system()};
  for (const std::string_view id : plugins) options.plugin_folders.emplace_back(folder_of(pin_plugin(id)));
  for (const auto& file : std::filesystem::directory_iterator("tests/fuzz/companions")) {
    options.files->write("/" / file.path().filename(), as_bytes(file_bytes(file))).value();
  }
  return options;
}

Host& Testbed::with_copies(std::string_view input, std::initializer_list<const char*> paths) {
  for (const char* path : paths) options_.files->write(path, as_bytes(input)).value();
  return refreshed();
}

Host& Testbed::with_parts(std::string_view input, std::initializer_list<const char*> paths) {
  constexpr std::string_view cut = "\n=====\n";
  for (const char* path : paths) {
    const std::string_view part = input.substr(0, input.find(cut));
    options_.files->write(path, as_bytes(part)).value();
    input.remove_prefix(std::min(input.size(), part.size() + cut.size()));
  }
  return refreshed();
}

Host& Testbed::refreshed() {
  // A host watches every path that an input has named, so an old one is slow to poll.
  if (uses_++ % 32 == 0) {
    host_.emplace(options_);
  } else {
    host_->poll_changes();
  }
  return *host_;
}

MemoryFile::MemoryFile(std::string_view bytes) : descriptor_(memfd_create("input", MFD_CLOEXEC)) {
  require(write(descriptor_, bytes.data(), bytes.size()) == std::ssize(bytes), "cannot make a file in memory");
}

MemoryFile::~MemoryFile() { close(descriptor_); }

std::string MemoryFile::path() const {
  return "/proc/" + std::to_string(getpid()) + "/fd/" + std::to_string(descriptor_);
}

}  // namespace wayside::fuzz
