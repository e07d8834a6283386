#include "srtm.hpp"

#include <wayside/sdk/text.hpp>

namespace wayside::elevation {

std::optional<std::string> tile_name(std::string_view file) {
  const std::string name = sdk::to_lower(file);
  const auto digits = [](std::string_view text) { return text.find_first_not_of("0123456789") == std::string::npos; };
  for (std::size_t at = 0; at + 7 <= name.size(); ++at) {
    const std::string_view part = std::string_view(name).substr(at, 7);
    if ((part[0] == 'n' || part[0] == 's') && digits(part.substr(1, 2)) && (part[3] == 'e' || part[3] == 'w') &&
        digits(part.substr(4))) {
      return std::string(part);
    }
  }
  return std::nullopt;
}

std::array<std::uint32_t, 2> tile_size(std::size_t bytes) {
  for (const auto& size : {std::array{1201U, 1201U}, std::array{1801U, 3601U}, std::array{3601U, 3601U}}) {
    if (bytes == std::size_t{2} * size[0] * size[1]) return size;
  }
  throw Failure(failed("an SRTM tile has 1201 x 1201, 1801 x 3601 or 3601 x 3601 samples of 2 bytes, but this has " +
                       std::to_string(bytes) + " bytes; it may be cut short, or still packed"));
}

void warn_of_unplaced_tile(v1::IHost& host) {
  host.warn(
      "the name does not say where the tile lies, so its cells are as wide as on the equator; "
      "name it like N42E001.hgt, or give cell_size=[x, z] in metres");
}

}  // namespace wayside::elevation
