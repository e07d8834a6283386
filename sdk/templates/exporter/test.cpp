#include <cstdio>

#include <wayside/testing.hpp>
#include <wayside/texture.hpp>

using namespace wayside;

namespace {

void expect(bool holds, const char* what) {
  if (!holds) throw std::runtime_error(std::string("expected that ") + what);
}

}  // namespace

/// Takes the folder of the built plugin.
int main(int argc, char** argv) try {
  testing::TestHost host({.plugin_folders = {argv + 1, argv + argc}});

  TextureBuilder texture(host, 2, 1);
  texture.pixels()[0] = {'a', 'b', 'c', 'd'};
  texture.pixels()[1] = {'e', 'f', 'g', 'h'};
  host.save({.source = "out.pam", .input = *texture.seal()}).value();
  expect(host.read("out.pam").starts_with("P7\nWIDTH 2\nHEIGHT 1\n"), "the header gives the size");
  expect(host.read("out.pam").ends_with("ENDHDR\nabcdefgh"), "the pixels follow the header");
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
