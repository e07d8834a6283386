#include <wayside/host/file_system.hpp>

namespace wayside {

Result<void> FileSystem::write(const std::string& /*path*/, std::span<const std::uint8_t> /*bytes*/) {
  return Error{Status::unsupported, "cannot write it: this file system is read-only"};
}

}  // namespace wayside
