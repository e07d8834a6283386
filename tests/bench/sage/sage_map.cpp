// sage_map: loading a large map with its graph, findings, road meshes and generated textures, against zlib inflating
// the same unpacked bytes into a buffer that it already has.
#include <fstream>

#include <zlib.h>

#include <wayside/host.hpp>
#include <wayside/roads.hpp>
#include <wayside/sdk/refpack.hpp>
#include <wayside/world.hpp>

#include "bench/ratio.hpp"
#include "support/paths.hpp"

namespace wayside::bench {
namespace {

std::vector<std::uint8_t> unpack(const std::string& path) {
  constexpr std::size_t wrapper_size = 8;
  std::ifstream file(path, std::ios::binary);
  const std::vector<std::uint8_t> bytes(std::istreambuf_iterator<char>(file), {});
  if (bytes.size() < wrapper_size) throw std::runtime_error("this needs the corpus file " + path);
  const auto stream = *sdk::RefPack::open(std::span(bytes).subspan(wrapper_size));
  std::vector<std::uint8_t> plain(stream.unpacked_size());
  stream.unpack(plain).value();
  return plain;
}

void run() {
  const std::string folder = testing::corpus_folder() + "/sage/";
  const Request request{.source = folder + "maps/zh_md_gla05.map",
                        .parameters = {{"templates", folder + "templates/Roads.ini"}}};
  std::vector<std::uint8_t> plain = unpack(request.source);
  uLongf packed_size = compressBound(plain.size());
  std::vector<std::uint8_t> packed(packed_size);
  if (compress(packed.data(), &packed_size, plain.data(), plain.size()) != Z_OK) throw std::runtime_error("deflate");

  Host host({.user_plugins = false, .configuration = Configuration()});
  const auto load = [&] {
    const World world = *host.load<World>(request, {.cache = false});
    if (world.layer<Roads>().value().placements().empty()) throw std::runtime_error("the map has no road meshes");
  };
  const auto inflate = [&] {
    uLongf size = plain.size();
    if (uncompress(plain.data(), &size, packed.data(), packed_size) != Z_OK) throw std::runtime_error("inflate");
  };
  compare("sage_map", 25, 1, load, inflate);
}

}  // namespace
}  // namespace wayside::bench

int main() {
  try {
    wayside::bench::run();
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "sage_map: %s\n", error.what());
    return 1;
  }
}
