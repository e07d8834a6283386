#include <wayside/sdk/number_text.hpp>
#include <wayside/sdk/text.hpp>

#include "drawing.hpp"

namespace wayside::picture {

namespace {

constexpr double legend_height = 28;
constexpr double legend_entry_width = 170;

std::string number(double value) { return sdk::number_text(value, 2); }

std::string point(Vec2d at) { return number(at.x) + " " + number(at.y); }

std::string attribute(std::string_view name, const std::string& value) {
  return " " + std::string(name) + "=\"" + value + "\"";
}

/// Characters that XML cannot hold become spaces.
std::string tooltip(std::string_view name) {
  if (name.empty()) return {};
  const std::string decoded = sdk::name_to_utf8(name);
  const std::string_view text = decoded;
  std::string markup = "<title>";
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (text.substr(at).starts_with("\xEF\xBF\xBE") || text.substr(at).starts_with("\xEF\xBF\xBF")) {
      markup += ' ';
      at += 2;
    } else if (c == '<' || c == '>' || c == '&') {
      markup += "&#" + std::to_string(int{c}) + ";";
    } else {
      markup += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    }
  }
  return markup + "</title>";
}

std::string rectangle(Vec2d corner, Vec2d size, sdk::Rgb color) {
  return "<rect" + attribute("x", number(corner.x)) + attribute("y", number(corner.y)) +
         attribute("width", number(size.x)) + attribute("height", number(size.y)) +
         attribute("fill", sdk::hex_color(color)) + "/>\n";
}

std::string text_at(Vec2d at, std::string_view text) {
  return "<text" + attribute("x", number(at.x)) + attribute("y", number(at.y + 4.5)) + ">" + std::string(text) +
         "</text>\n";
}

using Outlines = std::vector<std::vector<sdk::Polyline>>;

Outlines only_islets(const Drawing& drawing, Outlines outlines) {
  for (auto& loops : outlines) {
    std::erase_if(loops, [&](const sdk::Polyline& loop) {
      const Vec2d cell = loop.front() + Vec2d{-0.5, 0.5};
      return !drawing.is_islet({static_cast<std::int32_t>(cell.x), static_cast<std::int32_t>(cell.y)});
    });
  }
  return outlines;
}

std::string land(const Drawing& drawing, const std::string& id, const Outlines& outlines) {
  std::string markup = "<g" + attribute("id", id) +
                       R"( fill-rule="evenodd" stroke-width="0.8" stroke-linejoin="round")" +
                       attribute("stroke", sdk::hex_color(sdk::border_color)) + ">\n";
  const std::vector<Territory> list = drawing.map.territories();
  for (std::size_t i = 0; i < list.size(); ++i) {
    if (outlines[i].empty()) continue;
    std::string path;
    for (const sdk::Polyline& loop : outlines[i]) {
      path += "M" + point(drawing.to_page(loop.back()));
      Vec2d before = loop.back();
      for (const Vec2d corner : loop) {
        const Vec2d at = drawing.to_page(corner);
        path += std::exchange(before, corner).x == corner.x ? "V" + number(at.y) : "H" + number(at.x);
      }
      path += "Z";
    }
    markup += "<path" + attribute("fill", sdk::hex_color(drawing.colors[i])) + attribute("d", path) + ">" +
              tooltip(list[i].name) + "</path>\n";
  }
  return markup + "</g>\n";
}

std::string path_of(const Strokes& strokes) {
  std::string path;
  for (const auto& [from, to] : strokes.lines) path += "M" + point(from) + "L" + point(to);
  return "<path" + attribute("stroke", sdk::hex_color(strokes.color)) +
         attribute("stroke-width", number(strokes.width)) + attribute("d", path) + ">" + tooltip(strokes.tooltip) +
         "</path>\n";
}

std::string legend(const Drawing& drawing) {
  std::string markup = "<g id=\"legend\" stroke-linecap=\"round\">\n";
  Vec2d at{drawing.corner.x, drawing.size.y + legend_height / 3};
  for (const auto& [color, caption] : drawing.legend) {
    markup += path_of({sdk::dashes({at, at + Vec2d{36, 0}}, 14), 2.5, color}) + text_at(at + Vec2d{46, 0}, caption);
    at.x += legend_entry_width;
  }
  return markup + "</g>\n";
}

}  // namespace

std::string to_svg(const Drawing& drawing) {
  const double legend_width = drawing.corner.x + legend_entry_width * static_cast<double>(drawing.legend.size());
  const Vec2d page{std::max(drawing.size.x, legend_width),
                   drawing.size.y + (drawing.legend.empty() ? 0 : legend_height)};
  std::string markup = R"(<svg xmlns="http://www.w3.org/2000/svg" font-family="sans-serif" font-size="13")" +
                       attribute("width", number(page.x)) + attribute("height", number(page.y)) +
                       attribute("viewBox", "0 0 " + point(page)) + ">\n";
  markup += rectangle({}, page, white);
  markup += rectangle(drawing.corner, {drawing.map.width() * drawing.cell.x, drawing.map.height() * drawing.cell.y},
                      sdk::sea_color);
  const Outlines outlines = sdk::territory_outlines(drawing.map);
  markup += land(drawing, "territories", outlines) + "<g id=\"water-routes\" fill=\"none\" stroke-linecap=\"round\">\n";
  for (const Strokes& strokes : drawing.strokes) markup += path_of(strokes);
  markup += "</g>\n" + land(drawing, "islets", only_islets(drawing, outlines));
  markup += "<g id=\"crossings\" fill=\"#ffffff\" font-weight=\"bold\" text-anchor=\"middle\">\n";
  for (const Numeral& numeral : drawing.numerals) markup += text_at(numeral.middle, std::to_string(numeral.value));
  return markup + "</g>\n" + legend(drawing) + "</svg>\n";
}

}  // namespace wayside::picture
