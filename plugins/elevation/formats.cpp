#include "formats.hpp"

#include <wayside/sdk/text_file.hpp>

#include "ascii_grid.hpp"

namespace wayside::elevation {

namespace {

using namespace std::string_view_literals;

constexpr std::array signatures{
    std::pair("II*\0"sv, Format::geotiff),     std::pair("MM\0*"sv, Format::geotiff),
    std::pair("II+\0"sv, Format::geotiff),     std::pair("MM\0+"sv, Format::geotiff),
    std::pair("UHL1"sv, Format::dted),         std::pair("binterr"sv, Format::binary_terrain),
    std::pair("TERRAGEN"sv, Format::terragen), std::pair("HF2\0"sv, Format::hf2),
    std::pair("DSBB"sv, Format::surfer_6),     std::pair("DSRB"sv, Format::surfer_7)};

bool has_any_extension(std::string_view path, std::initializer_list<std::string_view> extensions) {
  return std::any_of(extensions.begin(), extensions.end(), [&](auto each) { return has_extension(path, each); });
}

std::optional<std::string> find_file(v1::IHost& host, const std::string& path) {
  const auto found = host.find(path);
  if (!found || found->is_folder()) return std::nullopt;
  return std::string(found->path());
}

/// With no header it is taken for ESRI's, and loading then says what is missing.
Format by_header(v1::IHost& host, const std::string& source) {
  const auto header = find_header(host, source);
  return header && sdk::trim(sdk::peek_text(host, *header)->text).starts_with("ENVI") ? Format::envi
                                                                                      : Format::esri_binary;
}

bool is_legible(std::string_view bytes) {
  return std::all_of(bytes.begin(), bytes.end(), [](char c) { return c >= ' ' && c <= '~'; });
}

}  // namespace

Result<Format> recognize(v1::IHost& host, const Request& request) {
  const std::string& source = request.source;
  const Bytes head = *host.read(source, 0, 256);
  // Bare samples can spell any signature.
  if (has_extension(source, "hgt")) return Format::srtm;
  if (has_extension(source, "sdat")) return Format::saga;
  if (has_any_extension(source, {"bil", "bip", "bsq"})) return by_header(host, source);
  for (const auto& [signature, format] : signatures) {
    if (head.chars().starts_with(signature)) return format;
  }
  if (has_any_extension(source, {"dt0", "dt1", "dt2"})) return Format::dted;
  if (has_extension(source, "hdr")) return declined("it only describes a grid; load the file of samples beside it");
  // These extensions have other uses too. A USGS DEM is text.
  const bool may_be_bare = has_extension(source, "flt") || (has_extension(source, "dem") && !is_legible(head.chars()));
  if (may_be_bare && find_header(host, source)) return by_header(host, source);

  const sdk::TextFile file = *sdk::peek_text(host, source);
  const std::string_view text = sdk::trim(file.text);
  if (is_ascii_grid(text)) return Format::ascii_grid;
  if (text.starts_with("DSAA")) return Format::surfer_text;
  if (sdk::starts_ignoring_case(text, "north:")) return Format::grass_text;
  if (has_extension(source, "xyz")) return Format::xyz;
  if (has_extension(source, "dem")) return Format::usgs_dem;
  if (has_any_extension(source, {"img", "dat", "raw", "bin"}) && find_header(host, source))
    return by_header(host, source);
  return declined("it starts with neither a TIFF signature nor the header of a grid");
}

std::optional<std::string> find_beside(v1::IHost& host, std::string_view source, std::string_view extension) {
  const std::string_view name = file_name(source);
  return find_file(host, std::string(folder_of(source)).append(name.substr(0, name.rfind('.'))).append(extension));
}

std::optional<std::string> find_header(v1::IHost& host, const std::string& source) {
  const auto header = find_beside(host, source, ".hdr");
  return header ? header : find_file(host, source + ".hdr");
}

}  // namespace wayside::elevation
