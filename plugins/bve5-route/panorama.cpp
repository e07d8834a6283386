#include "panorama.hpp"

#include <numbers>

#include <wayside/object.hpp>
#include <wayside/texture.hpp>

#include "lists.hpp"

namespace bve5 {

namespace {

/// A material's colour and picture.
class Paint {
 public:
  Paint(v1::IHost& host, const Material& material) : material_(material) {
    if (!material.texture) return;
    const auto texture = host.resolve<Texture>(material.texture);
    if (texture.status() == Status::cancelled) throw Failure(texture.error());
    if (!texture) {
      host.report(texture.error().diagnostic());
      return;
    }
    pixels_ = texture->to_pixels8();
    width_ = texture->width();
    height_ = texture->height();
  }

  [[nodiscard]] Color at(Vec2d uv) const {
    const Color& tint = material_.color;
    if (pixels_.empty()) return tint;
    const Pixel8& texel =
        pixels_[place(uv.y, height_, material_.wrap_v) * width_ + place(uv.x, width_, material_.wrap_u)];
    const auto channel = [&](std::size_t i) { return static_cast<float>(texel[i]) / 255; };
    return {tint.r * channel(0), tint.g * channel(1), tint.b * channel(2), tint.a * channel(3)};
  }

 private:
  static std::size_t place(double coordinate, std::size_t size, Wrap wrap) {
    const double part = wrap == Wrap::clamp ? std::clamp(coordinate, 0.0, 1.0) : coordinate - std::floor(coordinate);
    return std::min(static_cast<std::size_t>(part * static_cast<double>(size)), size - 1);
  }

  Material material_;
  std::vector<Pixel8> pixels_;
  std::size_t width_ = 0;
  std::size_t height_ = 0;
};

/// Each column of the picture is a vertical half plane from the origin, which cuts a triangle in a line.
class Cylinder {
 public:
  static constexpr int columns = panorama_width;
  static constexpr int rows = panorama_height;

  struct Corner {
    Vec3d position;
    Vec2d uv;
  };

  explicit Cylinder(v1::IHost& host) : host_(host), picture_(host, columns, rows), pixels_(picture_.pixels()) {
    std::fill(pixels_.begin(), pixels_.end(), Pixel8());
  }

  void draw(const std::array<Corner, 3>& corners, const Paint& paint) {
    const double first = column_of(corners[0].position);
    const auto turn_to = [&](const Corner& corner) {
      return std::remainder(column_of(corner.position) - first, columns);
    };
    auto [low, high] = std::minmax({0.0, turn_to(corners[1]), turn_to(corners[2])});
    if (high - low >= columns / 2.0 - 1) high = low + columns;  // It lies over or under the origin.
    for (auto column = static_cast<int>(std::ceil(first + low)); column < first + high; ++column) {
      draw_column((column + 2 * columns) % columns, corners, paint);
    }
    host_.check_limit(Limit::samples, work_, "pixels painted for a background").value();
    host_.check_cancelled().value();
  }

  [[nodiscard]] Result<Texture> seal() const { return picture_.seal(); }

 private:
  static constexpr double pixel = 2 * std::numbers::pi / columns;
  static constexpr double first_bearing = pixel / 2 - std::numbers::pi / 3;
  static constexpr double horizon = 0.75 * rows - 0.5;

  /// A point in a column's plane.
  struct Cut {
    double reach = 0;
    double height = 0;
    Vec2d uv;
  };

  static double column_of(Vec3d point) { return (std::atan2(point.x, -point.z) - first_bearing) / pixel; }

  void draw_column(int column, const std::array<Corner, 3>& corners, const Paint& paint) {
    ++work_;
    const double bearing = first_bearing + column * pixel;
    const Vec3d outward{std::sin(bearing), 0, -std::cos(bearing)};
    const Vec3d across{-outward.z, 0, outward.x};
    std::array<Cut, 2> ends{};
    std::size_t found = 0;
    for (std::size_t i = 0; i < 3; ++i) {
      const Corner& a = corners[i];
      const Corner& b = corners[(i + 1) % 3];
      const double from = dot(a.position, across);
      const double to = dot(b.position, across);
      if ((from < 0) == (to < 0)) continue;
      const double part = from / (from - to);
      const Vec3d point = a.position + (b.position - a.position) * part;
      ends.at(found++) = {dot(point, outward), point.y, a.uv + (b.uv - a.uv) * part};
    }
    if (found == 2 && std::max(ends[0].reach, ends[1].reach) > 0) draw_line(column, ends[0], ends[1], paint);
  }

  void draw_line(int column, const Cut& a, const Cut& b, const Paint& paint) {
    const auto row_of = [](const Cut& end, const Cut& other) {
      // A line that passes over or under the origin leaves the picture that way.
      const double height = end.reach > 0 ? end.height : end.height * other.reach - other.height * end.reach;
      return std::clamp(horizon - height / std::max(end.reach, 1e-12) / pixel, 0.0, double{rows});
    };
    const auto [top, bottom] = std::minmax({row_of(a, b), row_of(b, a)});
    for (auto row = static_cast<int>(std::ceil(top)); row < bottom; ++row, ++work_) {
      const double slope = (horizon - row) * pixel;
      const double rise = b.height - a.height - slope * (b.reach - a.reach);
      if (rise == 0) continue;
      const double part = std::clamp((slope * a.reach - a.height) / rise, 0.0, 1.0);
      const auto at = static_cast<std::size_t>(row) * columns + static_cast<std::size_t>(column);
      const auto reach = static_cast<float>(a.reach + (b.reach - a.reach) * part);
      if (reach <= depths_[at]) blend(at, reach, paint.at(a.uv + (b.uv - a.uv) * part));
    }
  }

  void blend(std::size_t at, float reach, const Color& color) {
    if (color.a <= 0) return;
    if (color.a >= 1) depths_[at] = reach;
    Pixel8& below = pixels_[at];
    const float alpha = std::min(color.a, 1.0F);
    const float kept = static_cast<float>(below[3]) / 255 * (1 - alpha);
    const auto byte = [](float value) {
      return static_cast<std::uint8_t>(std::lrint(std::clamp(value, 0.0F, 255.0F)));
    };
    const auto mixed = [&](float over, std::size_t i) {
      return byte((over * 255 * alpha + static_cast<float>(below[i]) * kept) / (alpha + kept));
    };
    below = {mixed(color.r, 0), mixed(color.g, 1), mixed(color.b, 2), byte((alpha + kept) * 255)};
  }

  v1::IHost& host_;
  TextureBuilder<> picture_;
  std::span<Pixel8> pixels_;
  std::vector<float> depths_ = std::vector<float>(std::size_t{columns} * rows, std::numeric_limits<float>::max());
  std::uint64_t work_ = 0;
};

}  // namespace

Result<Content> paint_panorama(v1::IHost& host, const std::string& model) {
  const Placements parts = host.traverse(*host.load<Object>(structure_request(model)))->placements();
  host.check_limit(Limit::samples, std::uint64_t{Cylinder::columns} * Cylinder::rows, "pixels").value();
  Cylinder cylinder(host);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Object object(parts[i].reference.wrapped());
    const Mesh mesh = object.mesh();
    const auto corner = [&, positions = mesh.positions(), uvs = mesh.uvs()](std::uint32_t vertex) {
      const Vec2f uv = uvs.empty() ? Vec2f() : uvs[vertex];
      return Cylinder::Corner{parts.transform(i).point(to_double(positions[vertex])), {uv.x, uv.y}};
    };
    std::map<std::uint32_t, Paint> paints;
    for (const Surface& surface : mesh.surfaces()) {
      const Paint& paint = paints.try_emplace(surface.material, host, object.material(surface.material)).first->second;
      for (const Triangle& triangle : mesh.triangles().subspan(surface.first, surface.count)) {
        cylinder.draw({corner(triangle[0]), corner(triangle[1]), corner(triangle[2])}, paint);
      }
    }
  }
  return cylinder.seal();
}

}  // namespace bve5
