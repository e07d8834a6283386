// Water routes on a real world map against libpng's decoding of it, and on generated maps of two sizes.
#include <png.h>

#include <wayside/host.hpp>
#include <wayside/water_routes.hpp>
#include <wayside/world.hpp>

#include "bench/apart.hpp"
#include "support/paths.hpp"

namespace {

using namespace wayside;

void route(Host& host, Value map) {
  const Request request{.kind = "water-routes",
                        .parameters = {{"map", std::move(map)}, {"wrap", "both"}, {"max_hops", 8}}};
  const World world = *host.generate<World>(request, {.cache = false});
  if (world.layer<WaterRoutes>()->graph().continent_count() != 1)
    throw std::runtime_error("continents are still apart");
}

void decode(const std::string& path, std::vector<png_byte>& pixels) {
  png_image image{.version = PNG_IMAGE_VERSION};
  if (png_image_begin_read_from_file(&image, path.c_str()) == 0) throw std::runtime_error(image.message);
  pixels.resize(PNG_IMAGE_SIZE(image));
  if (png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr) == 0) throw std::runtime_error(image.message);
}

/// Wayside's time is all from the file to the world with its meshes, decoding included.
void world_map(Host& host) {
  if (testing::corpus_folder().empty()) {
    std::fputs("  water_world: left out, since there is no corpus beside this checkout\n", stderr);
    return;
  }
  const std::string path = testing::corpus_folder() + "/generators/territories/world_2048x1024.png";
  std::vector<png_byte> pixels;
  bench::compare("water_world", 7, 1, [&] { route(host, path); }, [&] { decode(path, pixels); });
}

/// The mean of three seeds. The larger map has `more` times the territories and clusters.
void scaling(Host& host, const std::string& name, int more) {
  const auto map = [&](int seed, int width, int height, int times) {
    const Parameters parameters{
        {"seed", seed}, {"width", width}, {"height", height}, {"territories", 100 * times}, {"clusters", 12 * times}};
    return *host.generate({.kind = "territories", .parameters = parameters}, {.cache = false});
  };
  const Content tiny = map(1, 128, 64, 1);
  std::array<bench::Cost, 2> total{{{0, 0}, {0, 0}}};
  for (int seed = 1; seed <= 3; ++seed) {
    const std::array maps{map(seed, 640, 320, 1), map(seed, 2024, 1012, more)};
    std::array<bench::Cost, 2> best;
    for (std::size_t run = 0; run < 10; ++run) {
      best[run % 2].keep_best(bench::cost_apart([&] { route(host, tiny); }, [&] { route(host, maps[run % 2]); }));
    }
    for (std::size_t i = 0; i < 2; ++i)
      total[i] = {total[i].seconds + best[i].seconds, total[i].megabytes + best[i].megabytes};
  }
  bench::print_ratio(name.c_str(), total[1].seconds * 1000 / 3, total[0].seconds * 1000 / 3, "ms");
  bench::print_ratio((name + "_memory").c_str(), total[1].megabytes / 3, total[0].megabytes / 3, "MiB");
}

}  // namespace

int main() try {
  Host host({.user_plugins = false, .configuration = Configuration()});
  scaling(host, "water_scaling", 1);
  scaling(host, "water_scaling_territories", 10);
  world_map(host);
} catch (const std::exception& problem) {
  std::fprintf(stderr, "%s\n", problem.what());
  return 1;
}
