// MilkShape 3D, without its joints.
#include "byte_reader.hpp"
#include "screening.hpp"

namespace models {
namespace {

constexpr std::string_view signature = "MS3D000000";
constexpr std::size_t name_bytes = 32;
constexpr std::size_t material_bytes = 361;
constexpr std::size_t timing_bytes = 12;
constexpr std::uint64_t none = 0xFF;

/// assimp takes the format's 16-bit indices for signed ones.
std::uint64_t read_count(ByteReader& reader, std::string_view what) {
  const Location place = reader.place();
  const std::uint64_t count = reader.number(2);
  if (count <= 0x8000) return count;
  fail("a MilkShape model of over 32768 " + std::string(what) + " is not read; convert it to glTF", place);
}

}  // namespace

Screened screen_ms3d(wayside::v1::IHost& host, const wayside::Request& request) {
  const wayside::Bytes bytes = *host.read(request.source);
  std::string file(bytes.chars());
  ByteReader reader(bytes.chars(), 0);
  if (reader.bytes(signature.size()) != signature) fail("it does not start as a binary MilkShape model does");
  if (const auto version = reader.number(4); version != 3 && version != 4) {
    fail("MilkShape versions 3 and 4 are read, but this is " + std::to_string(version), Location::at_byte(10));
  }
  file[signature.size()] = 4;  // They are laid out alike.

  const std::uint64_t vertices = read_count(reader, "vertices");
  for (std::uint64_t i = 0; i < vertices; ++i) {
    reader.bytes(1 + 12 + 2);
    file[reader.offset() - 2] = static_cast<char>(none);  // Its joint.
  }
  const std::uint64_t triangles = read_count(reader, "triangles");
  for (std::uint64_t i = 0; i < triangles; ++i) {
    reader.bytes(2);
    for (int corner = 0; corner < 3; ++corner) reader.index(2, vertices, "vertices");
    reader.bytes(36 + 24 + 2);
  }
  std::uint64_t corners = 0;
  std::vector<std::size_t> material_choices(reader.number(2));
  for (std::size_t& choice : material_choices) {
    reader.bytes(1 + name_bytes);
    for (auto left = reader.number(2); left > 0; --left, corners += 3) reader.index(2, triangles, "triangles");
    choice = reader.offset();
    reader.bytes(1);
  }
  host.check_limit(wayside::Limit::vertices, corners, "vertices").value();

  const std::uint64_t materials = reader.number(2);
  reader.bytes(materials * material_bytes + timing_bytes);
  for (const std::size_t choice : material_choices) {
    const auto material = static_cast<std::uint8_t>(file[choice]);
    if (material == none || material < materials) continue;
    host.error("a group uses a material that the file lacks; it has none", Location::at_byte(choice));
    file[choice] = static_cast<char>(none);
  }
  file.resize(reader.offset());
  for (auto joints = reader.number(2); joints > 0; --joints) {
    reader.bytes(1 + 2 * name_bytes + 24);
    const std::uint64_t turns = reader.number(2);
    reader.bytes((turns + reader.number(2)) * 16);
  }
  return {std::move(file.append(2, '\0'))};
}

}  // namespace models
