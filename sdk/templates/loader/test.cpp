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

  host.write("flag.pix", "#..\r\n.#.\r\n");
  const Texture flag = *host.load<Texture>("flag.pix");
  expect(flag.width() == 3 && flag.height() == 2, "the picture is 3 by 2");
  expect(flag.pixels<std::uint8_t>()[4] == Pixel8{0, 0, 0, 255}, "'#' is black");

  host.write("saved.pix", "\xEF\xBB\xBF#..\r\r.#.");
  expect(digest(*host.load("saved.pix")) == digest(flag), "a byte order mark and line ends make no difference");

  host.write("ragged.pix", "##\r\n#\r\n");
  const auto ragged = host.load("ragged.pix");
  expect(!ragged && ragged.error().location.line == 2, "a short row is an error on its line");
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
