// The formats that GDAL is trusted with. None of them can name another file or a network address.
#pragma once

#include <wayside/ihost.hpp>

namespace wayside::elevation {

enum class Format {
  geotiff,
  srtm,
  ascii_grid,
  usgs_dem,
  esri_binary,
  envi,
  saga,
  dted,
  binary_terrain,
  terragen,
  hf2,
  surfer_6,
  surfer_7,
  surfer_text,
  grass_text,
  xyz,
};

/// By the file's first bytes, and for formats that have no signature by its name. Otherwise it declines.
Result<Format> recognize(v1::IHost& host, const Request& request);

/// The file beside `source` that has another extension, such as ".hdr", in place of its own.
std::optional<std::string> find_beside(v1::IHost& host, std::string_view source, std::string_view extension);

/// The .hdr file that describes bare samples.
std::optional<std::string> find_header(v1::IHost& host, const std::string& source);

}  // namespace wayside::elevation
