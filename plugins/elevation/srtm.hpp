// What the name and the size of an SRTM tile say.
#pragma once

#include <wayside/ihost.hpp>

namespace wayside::elevation {

/// Such as "n42e001", from anywhere in a file's name.
std::optional<std::string> tile_name(std::string_view file);

/// Its columns and rows. Throws Failure if no tile has that many bytes.
std::array<std::uint32_t, 2> tile_size(std::size_t bytes);

void warn_of_unplaced_tile(v1::IHost& host);

}  // namespace wayside::elevation
