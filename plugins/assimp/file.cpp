#include "file.hpp"

#include <wayside/sdk/byte_reader.hpp>
#include <wayside/sdk/text_file.hpp>

namespace assimp_models {
namespace {

using wayside::Location;
using wayside::sdk::ByteReader;
using wayside::sdk::fail;

/// With no blanks around its lines. Empty ones stay only where assimp's messages count lines.
std::string plain_text(wayside::v1::IHost& host, const wayside::Request& request, bool keep_empty_lines = false) {
  const auto file = *wayside::sdk::read_text(host, request.source, {request.parameters.text("encoding")});
  std::string text;
  for (const wayside::sdk::Line& line : wayside::sdk::Lines(file.text)) {
    const std::string_view trimmed = wayside::sdk::trim(line.text);
    if (keep_empty_lines || !trimmed.empty()) text.append(trimmed).push_back('\n');
  }
  return text;
}

/// The title of many binary files starts with "solid" too, but their numbers soon have a byte that is 0.
bool is_text_stl(wayside::v1::IHost& host, const wayside::Request& request) {
  const auto file = *wayside::sdk::peek_text(host, request.source);
  const std::string_view start = file.text.substr(0, 512);
  return start.find('\0') == std::string_view::npos &&
         wayside::sdk::starts_ignoring_case(wayside::sdk::trim(start), "solid");
}

/// assimp refuses a file in which any solid is empty, and takes one that is cut off.
std::string as_one_solid(std::string_view text) {
  std::string facets;
  bool is_open = false;
  for (const wayside::sdk::Line& line : wayside::sdk::Lines(text)) {
    const bool is_end = line.text.starts_with("end") && wayside::sdk::trim(line.text.substr(3)).starts_with("solid");
    is_open = !is_end && !(line.text == "end" && facets.ends_with("endfacet\n"));
    if (is_open && !line.text.starts_with("solid")) facets.append(line.text).push_back('\n');
  }
  if (is_open) fail("the file is cut off before its 'endsolid'");
  return "solid model\n" + facets + "endsolid model\n";
}

/// assimp knows keywords in lower case alone, and a binary file only by its exact size.
std::string mended_stl(wayside::v1::IHost& host, const wayside::Request& request, std::string_view bytes) {
  constexpr std::size_t title_bytes = 80;
  constexpr std::size_t facet_bytes = 50;
  const std::uint64_t facets = bytes.size() < title_bytes + 4 ? 0 : ByteReader(bytes, title_bytes).number(4);
  const std::uint64_t size = title_bytes + 4 + facets * facet_bytes;
  if (size != bytes.size() && is_text_stl(host, request)) {
    return as_one_solid(wayside::sdk::to_lower(plain_text(host, request)));
  }
  if (size > bytes.size()) {
    fail("the file is cut off, or is no STL file: its header calls for " + std::to_string(size) + " bytes",
         Location::at_byte(bytes.size()));
  }
  if (bytes.size() - size >= facet_bytes) {
    host.warn("the file goes on after the " + std::to_string(facets) + " facets of its header; the rest is left out",
              Location::at_byte(size));
  }
  return std::string(bytes.substr(0, size));
}

/// Triangles with no brush have that of their mesh, which assimp ignores. It skips a chunk whose tag it does not know.
std::string mended_b3d(std::string_view bytes) {
  std::string file(bytes);
  ByteReader reader(bytes, 4);
  reader = ByteReader(bytes.substr(0, 8 + reader.bytes(reader.number(4)).size()), 12);
  std::string_view mesh_brush;
  while (reader.left() != 0) {
    const std::size_t start = reader.offset();
    const std::string_view tag = reader.bytes(4);
    const std::uint64_t size = reader.number(4);
    if (tag == "NODE") {
      while (reader.number(1) != 0) {  // Its name, then its transform, then chunks.
      }
      reader.bytes(40);
    } else if (tag == "MESH") {
      mesh_brush = reader.bytes(4);
    } else if (reader.bytes(size).starts_with("\xFF\xFF\xFF\xFF") && tag == "TRIS") {
      mesh_brush.copy(&file[start + 8], 4);
    } else if (tag == "ANIM" || tag == "BONE" || tag == "KEYS") {
      file[start] = '-';
    }
  }
  return file;
}

/// Without its joints, which assimp refuses over small faults. Version 3 is laid out like 4, the only one that it
/// takes.
std::string mended_ms3d(std::string_view bytes) {
  constexpr std::size_t vertex_bytes = 15;
  constexpr std::size_t triangle_bytes = 70;
  constexpr std::size_t group_head_bytes = 33;
  constexpr std::size_t material_bytes = 361;
  constexpr std::size_t timing_bytes = 12;
  std::string file(bytes);
  ByteReader reader(bytes, 0);
  if (reader.bytes(10) != "MS3D000000") fail("it does not start as a binary MilkShape model does");
  if (reader.number(4) == 3) file[10] = 4;
  for (auto left = reader.number(2); left > 0; --left) {
    reader.bytes(vertex_bytes);
    file[reader.offset() - 2] = '\xFF';  // It has no joint.
  }
  reader.bytes(reader.number(2) * triangle_bytes);
  for (auto left = reader.number(2); left > 0; --left) {
    reader.bytes(group_head_bytes);
    reader.bytes(reader.number(2) * 2 + 1);
  }
  reader.bytes(reader.number(2) * material_bytes + timing_bytes);
  return file.substr(0, reader.offset()).append(2, '\0');
}

/// assimp refuses a colour that starts with a blank.
std::string mended_collada(std::string text) {
  const auto follows_tag = [](char before, char c) { return before == '>' && (c == ' ' || c == '\t' || c == '\n'); };
  std::size_t size = 0;
  for (const char c : text) {
    if (size == 0 || !follows_tag(text[size - 1], c)) text[size++] = c;
  }
  text.resize(size);
  return text;
}

std::uint64_t ply_type_bytes(std::string_view type) {
  if (type.ends_with("char") || type.ends_with('8')) return 1;
  if (type.ends_with("short") || type.ends_with("16")) return 2;
  return type == "double" || type.ends_with("64") ? 8 : 4;
}

/// assimp makes up what a PLY file lacks, or waits for it for ever. A face's list has three corners at the least.
std::string whole_ply(std::string file, bool is_text) {
  const std::size_t end = file.find('\n', file.find("end_header"));
  if (end == std::string::npos) fail("the file is cut off in its header, or is no PLY file");
  double count = 0;
  double lines = 0;
  double bytes = 0;
  for (const wayside::sdk::Line& line : wayside::sdk::Lines(std::string_view(file).substr(0, end))) {
    auto words = wayside::sdk::split(line.text, ' ');
    std::erase(words, "");
    if (words.size() < 3) continue;
    if (words[0] == "element") lines += count = std::abs(wayside::sdk::parse_number(words[2]).value_or(0));
    if (words[0] != "property") continue;
    const bool is_list = words.size() > 4 && words[1] == "list";
    const std::uint64_t corners = is_list && words[4].starts_with("vertex_ind") ? 3 * ply_type_bytes(words[3]) : 0;
    bytes += count * static_cast<double>(ply_type_bytes(words[is_list ? 2 : 1]) + corners);
  }
  const std::string_view body = std::string_view(file).substr(end + 1);
  if (is_text ? lines > static_cast<double>(std::ranges::count(body, '\n'))
              : bytes > static_cast<double>(body.size())) {
    fail("the file is cut off: it has fewer elements than its header calls for");
  }
  return file;
}

}  // namespace

std::string read_file(wayside::v1::IHost& host, const wayside::Request& request, std::string_view extension) {
  const wayside::Bytes stored = *host.read(request.source);
  const std::string_view bytes = stored.chars();
  if (extension == "stl") return mended_stl(host, request, bytes);
  if (extension == "b3d") return mended_b3d(bytes);
  if (extension == "ply") {
    const bool is_text = bytes.substr(0, bytes.find("end_header")).find("format binary") == std::string_view::npos;
    return whole_ply(is_text ? plain_text(host, request) : std::string(bytes), is_text);
  }
  if (extension == "ms3d") return mended_ms3d(bytes);
  if (extension == "dae") return mended_collada(plain_text(host, request));
  if (extension == "fbx" && !bytes.starts_with("Kaydara FBX Binary")) return plain_text(host, request, true);
  return std::string(bytes);
}

}  // namespace assimp_models
