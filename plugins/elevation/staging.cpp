#include "staging.hpp"

#include <cpl_vsi.h>

#include <wayside/sdk/text_file.hpp>

#include "ascii_grid.hpp"
#include "drivers.hpp"
#include "sidecars.hpp"
#include "srtm.hpp"

namespace wayside::elevation {

namespace {

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
}

/// The source as GDAL may see it.
Bytes checked_source(v1::IHost& host, const Request& request, Format format) {
  const bool other_text = format == Format::surfer_text || format == Format::grass_text || format == Format::xyz;
  if (format == Format::ascii_grid || other_text) {
    const auto file = *sdk::read_text(host, request.source, {.encoding = request.parameters.text("encoding")});
    return *make_bytes(host, other_text ? checked_text_grid(host, file.text, format == Format::xyz)
                                        : checked_ascii_grid(host, file.text));
  }
  const Bytes bytes = *host.read(request.source);
  if (format == Format::srtm) tile_size(bytes.data().size());
  return format == Format::geotiff ? without_proj_strings(host, bytes) : bytes;
}

}  // namespace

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
  // The driver takes the samples of a .flt file for floats, whatever its header leaves unsaid.
  const bool floats = format == Format::esri_binary && has_extension(request.source, "flt");
  name_ = std::string("source.") + (floats ? "flt" : driver_for(format).extension);
  if (format == Format::srtm) {
    const auto tile = tile_name(users_name_);
    located_ = tile.has_value();
    name_ = tile.value_or("n00e000") + ".hgt";
  }
  Bytes bytes = checked_source(host, request, format);
  size_ = bytes.data().size();
  add(name_, std::move(bytes));
  if (format == Format::esri_binary || format == Format::envi || format == Format::saga) {
    add_header(host, request.source, format);
  }
  if (format != Format::srtm && format != Format::usgs_dem) add_sidecars(host, request.source);
}

// A driver may have left notes of its own there.
Staging::~Staging() { VSIRmdirRecursive(folder_.substr(0, folder_.size() - 1).c_str()); }

void Staging::add(const std::string& name, Bytes bytes) {
  files_.push_back(std::make_unique<File>(folder_ + name, std::move(bytes)));
}

void Staging::add_header(v1::IHost& host, const std::string& source, Format format) {
  const std::string extension = format == Format::saga ? ".sgrd" : ".hdr";
  const auto path = format == Format::saga ? find_beside(host, source, extension) : find_header(host, source);
  if (!path) throw Failure(failed("it is bare samples, and the " + extension + " file that describes them is missing"));
  add("source" + extension, *make_bytes(host, checked_header(host, *path)));
}

void Staging::add_sidecars(v1::IHost& host, const std::string& source) {
  const auto bring = [&](std::string_view beside, const std::string& extension, const std::string& name, auto check) {
    const auto path = find_beside(host, beside, extension);
    if (!path) return;
    if (const auto text = check(host, *path)) add(name + extension, *make_bytes(host, *text));
  };
  bring(source, ".prj", "source", checked_projection);
  for (const char* extension : {".tfw", ".tifw", ".wld"}) {
    if (name_.ends_with(".tif")) bring(source, extension, "source", checked_world_file);
  }
  if (name_.ends_with(".bil")) bring(source, ".blw", "source", checked_world_file);
  bring(source + ".", ".aux.xml", name_, checked_auxiliary);
}

std::string Staging::in_users_terms(std::string message) const {
  replace_all(message, folder_, "");
  replace_all(message, name_, users_name_);
  return sdk::name_to_utf8(message);
}

}  // namespace wayside::elevation
