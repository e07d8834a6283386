// Drawing a sheet. The host has checked its lengths and ranges against plugin.toml.
#include "drawing.hpp"
#include "markup.hpp"

namespace svg {

using namespace wayside;

namespace {

using Range = std::array<std::uint32_t, 2>;
using Arrow = std::array<Vec3d, 2>;

std::string base64(std::span<const std::uint8_t> bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - at);
    std::size_t bits = 0;
    for (std::size_t i = 0; i < 3; ++i) bits = bits << 8U | (i < count ? bytes[at + i] : 0U);
    for (std::size_t i = 0; i < 4; ++i) text += i <= count ? digits[bits >> (18 - 6 * i) & 63U] : '=';
  }
  return text;
}

class GroupDrawer {
 public:
  GroupDrawer(v1::IHost& host, const Content& group, Canvas& canvas)
      : host_(host), group_(group), canvas_(canvas), points_(group.array<Vec3d>("points")) {}

  void draw() {
    const auto marks = group_.array<Vec3d>("marks");
    const auto color = [&](std::string_view key, std::string_view otherwise) {
      return escaped(group_.text(key).empty() ? otherwise : group_.text(key));
    };
    canvas_.group(escaped(group_.text("id")),
                  {color("stroke", "#1d2733"), std::max(group_.value("stroke_width", 1.0), 0.0), color("fill", "none"),
                   std::clamp(group_.value("radius", marks.empty() ? 0.0 : 3.0), 0.0, 100.0)},
                  group_.text("caption"));
    draw_picture();
    draw_areas();
    for (const Range line : group_.array<Range>("lines")) canvas_.line(points_of(line));
    for (const auto& [point, direction] : group_.array<Arrow>("arrows")) draw_arrow(point, direction);
    const auto tooltips = group_.texts("mark.tooltip");
    for (std::size_t i = 0; i < marks.size(); ++i) canvas_.mark(marks[i], tooltips.empty() ? "" : tooltips[i]);
    const auto labels = group_.array<Vec3d>("labels");
    const auto texts = group_.texts("label.text");
    const auto minor = group_.array<bool>("label.minor");
    for (std::size_t i = 0; i < texts.size(); ++i) {
      canvas_.label(labels[i], texts[i], !minor.empty() && minor[i] ? Rank::minor : Rank::major);
    }
  }

 private:
  /// Ranges may overlap, so a small sheet can stand for a huge file.
  std::span<const Vec3d> points_of(Range range) {
    constexpr std::uint64_t bytes_each = 8;
    host_.check_cancelled().value();
    host_.check_limit(Limit::file_bytes, bytes_ += (range[1] + 1ULL) * bytes_each, "bytes of SVG").value();
    return points_.subspan(range[0], range[1]);
  }

  void draw_picture() {
    const auto corners = group_.array<Vec3d>("picture.corners");
    if (corners.empty() || !group_.child("picture")) return;
    const auto png = host_.encode({.source = "picture.png", .input = group_.child("picture")});
    if (!png) {
      host_.check_cancelled().value();
      return host_.warn("the plan has no " + std::string(group_.text("id")) +
                        ", as its picture could not be made: " + png.error().message);
    }
    const Vec2d from = canvas_.to_page(corners[0]);
    const Vec2d size = canvas_.to_page(corners[1]) - from;
    canvas_.element("<image x=\"" + number(from.x) + "\" y=\"" + number(from.y) + "\" width=\"" + number(size.x) +
                    "\" height=\"" + number(size.y) + R"(" preserveAspectRatio="none" href="data:image/png;base64,)" +
                    base64(png->data()) + "\"/>\n");
  }

  std::string outline(Range area) {
    std::string data;
    for (const Range ring : group_.array<Range>("rings").subspan(area[0], area[1])) {
      const char* lead = "M";
      for (const Vec3d point : points_of(ring)) {
        const Vec2d at = canvas_.to_page(point);
        data.append(std::exchange(lead, " ")).append(number(at.x)).append(" ").append(number(at.y));
      }
      if (ring[1] > 0) data += 'Z';
    }
    return data;
  }

  void draw_areas() {
    const auto areas = group_.array<Range>("areas");
    const auto fills = group_.texts("area.fill");
    const auto tooltips = group_.texts("area.tooltip");
    const double opacity = std::clamp(group_.value("opacity", 1.0), 0.0, 1.0);
    for (std::size_t i = 0; i < areas.size(); ++i) {
      std::string path = R"(<path fill-rule="evenodd")";
      if (opacity != 1) path += " fill-opacity=\"" + number(opacity) + "\"";
      if (!fills.empty()) path += " fill=\"" + escaped(fills[i]) + "\"";
      path += " d=\"" + outline(areas[i]) + "\"";
      canvas_.element(path + (tooltips.empty() ? "/>\n" : "><title>" + escaped(tooltips[i]) + "</title></path>\n"));
    }
  }

  void draw_arrow(Vec3d point, Vec3d direction) {
    const Vec2d way = unit(Vec2d{direction.x, direction.z});
    const Vec2d middle = canvas_.to_page(point);
    const Vec2d side{-way.y, way.x};
    std::string corners;
    for (const Vec2d corner : {middle + way * 4.0, middle - way * 3.0 + side * 2.4, middle - way * 3.0 - side * 2.4}) {
      corners.append(corners.empty() ? "" : " ").append(number(corner.x)).append(",").append(number(corner.y));
    }
    canvas_.element("<polygon points=\"" + corners + "\"/>\n");
  }

  v1::IHost& host_;
  const Content& group_;
  Canvas& canvas_;
  std::span<const Vec3d> points_;
  std::uint64_t bytes_ = 0;
};

}  // namespace

Box sheet_extent(const Content& sheet) {
  Box box;
  for (const Vec3d corner : sheet.array<Vec3d>("extent")) box.add(corner);
  for (const Content& group : sheet.child_list("group")) {
    for (const char* name : {"points", "marks", "labels", "picture.corners"}) {
      for (const Vec3d point : group.array<Vec3d>(name)) box.add(point);
    }
    for (const Arrow& arrow : group.array<Arrow>("arrows")) box.add(arrow[0]);
  }
  return box;
}

void draw_sheet(v1::IHost& host, const Content& sheet, Canvas& canvas) {
  for (const Content& group : sheet.child_list("group")) GroupDrawer(host, group, canvas).draw();
}

}  // namespace svg
