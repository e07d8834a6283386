// A loader: it turns a file into content.
#include <wayside/plugin.hpp>
#include <wayside/texture.hpp>

using namespace wayside;

class MyPlugin final : public v1::IPlugin {
  // With no `probe`, the manifest's extension decides which files come here.
  Result<Content> load(v1::IHost& host, const Request& request) override {
    // `*` on a failed Result ends this call with that failure.
    const Bytes file = *host.read(request.source);
    // Wayside::text reads any encoding. This needs no library, and takes UTF-8 with any line ends.
    std::string_view text = file.chars();
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);

    std::string cells;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    for (std::uint32_t line = 1; !text.empty(); ++line) {
      const std::string_view row = text.substr(0, text.find_first_of("\r\n"));
      text.remove_prefix(row.size());
      if (text.starts_with('\r')) text.remove_prefix(1);
      if (text.starts_with('\n')) text.remove_prefix(1);
      if (row.empty()) continue;
      if (row.find_first_not_of("#.") != std::string_view::npos) {
        return failed("a row may hold only '#' and '.'", Location::at_line(line));
      }
      if (++height == 1) width = static_cast<std::uint32_t>(row.size());
      if (row.size() != width) return failed("this row is not as long as the first", Location::at_line(line));
      cells += row;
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
