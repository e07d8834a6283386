#include "staging.hpp"

#include <cpl_vsi.h>

#include <wayside/sdk/text_file.hpp>

#include "ascii_grid.hpp"
#include "sidecars.hpp"

namespace wayside::elevation {

namespace {

using namespace std::string_view_literals;

/// Such as "n42e001", from anywhere in a file's name.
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

void check_tile_size(std::size_t bytes) {
  for (const std::size_t samples : {1201U * 1201, 1801U * 3601, 3601U * 3601}) {
    if (bytes == 2 * samples) return;
  }
  throw Failure(failed("an SRTM tile has 1201 x 1201, 1801 x 3601 or 3601 x 3601 samples of 2 bytes, but this has " +
                       std::to_string(bytes) + " bytes; it may be cut short, or still packed"));
}

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
}

}  // namespace

Result<Format> recognize(v1::IHost& host, const Request& request) {
  const Bytes head = *host.read(request.source, 0, 4);
  // A tile is bare samples, which can spell any signature.
  if (has_extension(request.source, "hgt")) return Format::srtm;
  for (const std::string_view magic : {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}) {
    if (head.chars() == magic) return Format::geotiff;
  }
  if (is_ascii_grid(sdk::peek_text(host, request.source)->text)) return Format::ascii_grid;
  if (has_extension(request.source, "dem")) return Format::usgs_dem;
  return declined("it starts with neither a TIFF signature nor the header of an ESRI ASCII grid");
}

Staging::File::File(std::string path, Bytes bytes) : path_(std::move(path)), bytes_(std::move(bytes)) {
  // GDAL has no const form of this. It opens the file only for reading.
  auto* data = const_cast<std::uint8_t*>(bytes_.data().data());
  VSILFILE* file = VSIFileFromMemBuffer(path_.c_str(), data, bytes_.data().size(), 0);
  if (file == nullptr || VSIFCloseL(file) != 0) throw Failure(failed("GDAL could not take the file into memory"));
}

Staging::File::~File() { VSIUnlink(path_.c_str()); }

// The memory file system is shared by the whole process. An address is unique there for as long as its object lives.
Staging::Staging(v1::IHost& host, const Request& request, Format format)
    : folder_("/vsimem/wayside-" + std::to_string(reinterpret_cast<std::uintptr_t>(this)) + "/"),
      users_name_(file_name(request.source)) {
  Bytes bytes;
  if (format == Format::ascii_grid) {
    const auto file = *sdk::read_text(host, request.source, {.encoding = request.parameters.text("encoding")});
    bytes = *make_bytes(host, checked_ascii_grid(host, file.text));
    name_ = "source.asc";
  } else {
    bytes = *host.read(request.source);
    if (format == Format::geotiff) bytes = without_proj_strings(host, bytes);
    name_ = format == Format::geotiff ? "source.tif" : "source.dem";
  }
  if (format == Format::srtm) {
    check_tile_size(bytes.data().size());
    const auto tile = tile_name(users_name_);
    located_ = tile.has_value();
    name_ = tile.value_or("n00e000") + ".hgt";
  }
  add(name_, std::move(bytes));
  if (format == Format::geotiff || format == Format::ascii_grid) add_sidecars(host, request.source);
}

void Staging::add(const std::string& name, Bytes bytes) {
  files_.push_back(std::make_unique<File>(folder_ + name, std::move(bytes)));
}

void Staging::add_sidecars(v1::IHost& host, const std::string& source) {
  const std::string stem = std::string(folder_of(source)) + users_name_.substr(0, users_name_.rfind('.'));
  const auto bring = [&](const std::string& path, const std::string& name, auto check) {
    const auto found = host.find(path);
    if (!found || found->is_folder()) return;
    if (const auto text = check(host, std::string(found->path()))) add(name, *make_bytes(host, *text));
  };
  bring(stem + ".prj", "source.prj", checked_projection);
  for (const char* extension : {".tfw", ".tifw", ".wld"}) {
    if (name_.ends_with(".tif")) bring(stem + extension, std::string("source") + extension, checked_world_file);
  }
  bring(source + ".aux.xml", name_ + ".aux.xml", checked_auxiliary);
}

std::string Staging::in_users_terms(std::string message) const {
  replace_all(message, folder_, "");
  replace_all(message, name_, users_name_);
  return sdk::name_to_utf8(message);
}

}  // namespace wayside::elevation
