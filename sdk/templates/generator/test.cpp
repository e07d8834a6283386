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

  const Object pyramid = *host.generate<Object>({.kind = "my-plugin", .parameters = {{"height", 3}}});
  expect(pyramid.mesh().bounds() == Box{{-1, 0, -1}, {1, 3, 1}}, "the pyramid is 2 m square and 3 m high");
  expect(!host.generate({.kind = "my-plugin", .parameters = {{"height", -1}}}), "a negative height is refused");
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
