// Reading a manifest or a configuration, which always come from the real file system.
#pragma once

#include <wayside/host/file_system.hpp>

namespace wayside::host {

/// The newest `format` of both that this version reads.
constexpr std::int64_t settings_format = 1;

Result<void> check_settings_size(std::uint64_t bytes, const std::string& path);

/// It fails with Status::not_found only if there is no such file.
Result<std::string> read_settings_file(const std::string& path, FileStatus* status = nullptr);

}  // namespace wayside::host
