// Checking a grid of text before GDAL reads it. GDAL reads any word as 0, and names no line.
#pragma once

#include <wayside/ihost.hpp>

namespace wayside::elevation {

/// Whether a text starts with a keyword of the header.
bool is_ascii_grid(std::string_view text);

/// The same grid, spaced as GDAL expects, and with the format's default no-data value spelt out. Throws Failure, with
/// the line, for a word that is no number, a missing keyword, or too few or too many heights.
std::string checked_ascii_grid(v1::IHost& host, std::string_view text);

/// Likewise for the grids of Surfer, GRASS and XYZ files, in which any line after the header has only numbers. If
/// `delimited`, commas and semicolons may part them.
std::string checked_text_grid(v1::IHost& host, std::string_view text, bool delimited);

}  // namespace wayside::elevation
