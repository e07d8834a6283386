// A loader: it turns a file into content.
#include <wayside/plugin.hpp>
#include <wayside/texture.hpp>

using namespace wayside;

class MyPlugin final : public v1::IPlugin {
  // With no `probe`, the manifest's extension decides which files come here.
  Result<Content> load(v1::IHost& host, const Request& request) override {
    // `*` on a failed Result ends this call with that failure.
    const Bytes file = *host.read(request.source);
    std::string cells;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::uint32_t line = 1;
    std::uint32_t in_row = 0;
    for (const char c : std::string(file.chars()) + '\n') {
      if (c == '#' || c == '.') {
        cells += c;
        ++in_row;
      } else if (c == '\n') {
        if (height == 0) width = in_row;
        if (in_row != 0 && in_row != width)
          return failed("this row is not as long as the first", Location::at_line(line));
        height += std::exchange(in_row, 0) != 0 ? 1U : 0U;
        ++line;
      } else if (c != '\r') {
        return failed("a row may hold only '#' and '.'", Location::at_line(line));
      }
    }
    if (cells.empty()) return failed("the file has no rows");
    host.check_limit(Limit::samples, cells.size(), "pixels").value();

    TextureBuilder texture(host, width, height);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      texture.pixels()[i] = cells[i] == '#' ? Pixel8{0, 0, 0, 255} : Pixel8{255, 255, 255, 255};
    }
    return texture.seal();
  }
};

WAYSIDE_PLUGIN(MyPlugin)
