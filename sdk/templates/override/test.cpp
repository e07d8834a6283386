#include <cstdio>

#include <wayside/object.hpp>
#include <wayside/testing.hpp>

using namespace wayside;

namespace {

void expect(bool holds, const char* what) {
  if (!holds) throw std::runtime_error(std::string("expected that ") + what);
}

}  // namespace

/// Takes the folder of the built plugin.
int main(int argc, char** argv) try {
  testing::TestHost host({.plugin_folders = {argv + 1, argv + argc}});

  host.write("box.csv", "CreateMeshBuilder\nCube, 1\n");
  const auto box = host.load<Object>({.source = "box.csv", .parameters = {{"glow", 0.25}}});
  expect(box->mesh().triangles().size() == 12, "the default loader made the cube");
  expect(box.plugin() == "my-plugin", "the override answered");
  expect(box->material(0).emissive.g == 0.25F, "the cube glows");

  host.write("line.csv", "With Route\n.Gauge 1435\nWith Track\n0, .Curve 0\n");
  expect(host.probe({.source = "line.csv"}).plugin() != "my-plugin", "a route is left to its own loader");
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
