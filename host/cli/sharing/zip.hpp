// ZIP archives in memory. libarchive stays behind this header. Functions throw Failure.
#pragma once

#include "sharing/package.hpp"

namespace wayside::cli {

/// The files under the folder `top`. Nothing of the time, the user or the locale goes in.
std::string zip(const PackedFiles& files, const std::string& top);

/// Refuses the names and sizes that no package may have, and unpacks nothing. `path` is for messages.
void check_zip(std::string_view bytes, const std::string& path);

/// It makes that check first.
PackedFiles unzip(std::string_view bytes, const std::string& path);

}  // namespace wayside::cli
