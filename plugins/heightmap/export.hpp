// Writing a heightfield as samples of 16 bits.
#pragma once

#include "legend.hpp"

namespace wayside::heightmap {

struct Levels {
  Legend legend;
  std::vector<std::uint16_t> samples;  ///< Row after row from the north.
};

/// `range` is empty, or the heights for the samples 0 and 65535.
Levels to_levels(v1::IHost& host, const Heightfield& ground, const std::vector<double>& range);

/// One channel of grey. No-data is clear.
std::string grey_png(v1::IHost& host, const Levels& levels);

/// A PNG or a RAW file, by the output's name, with the files that describe it.
Result<Bytes> export_heightmap(v1::IHost& host, const Heightfield& ground, const Request& request);

}  // namespace wayside::heightmap
