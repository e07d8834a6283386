// GDAL and PROJ open any file that a coordinate system names, past the host and its root: "DICT:file,code" as a whole,
// a PROJ string such as "+init=file:code", which well-known text can carry too, or the grid of a datum shift. So those
// are taken out first.
#pragma once

#include <wayside/ihost.hpp>

namespace wayside::elevation {

/// Well-known text as GDAL may see it.
std::string checked_system(std::string text);

/// Each gives a file as GDAL may see it, or nothing, with an error, for one that makes no sense.
std::optional<std::string> checked_projection(v1::IHost& host, const std::string& path);
std::optional<std::string> checked_world_file(v1::IHost& host, const std::string& path);
std::optional<std::string> checked_auxiliary(v1::IHost& host, const std::string& path);

/// The header of bare samples. Of an ENVI header, only the keys that say how they are laid out, scaled and placed.
std::string checked_header(v1::IHost& host, const std::string& path);

/// A GeoTIFF can hold well-known text. Most are given back as they are.
Bytes without_proj_strings(v1::IHost& host, const Bytes& tiff);

}  // namespace wayside::elevation
