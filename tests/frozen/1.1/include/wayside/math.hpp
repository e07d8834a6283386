// Vectors, boxes and transforms. Space is glTF's: right-handed, Y up, metres and radians.
#pragma once

#include <cmath>
#include <limits>
#include <type_traits>

namespace wayside {

/// A point or a vector in two dimensions.
template <class T>
struct Vec2 {
  using Scalar = T;
  T x{}, y{};
  friend constexpr bool operator==(const Vec2&, const Vec2&) = default;
  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
  friend constexpr Vec2 operator*(Vec2 a, T s) { return {a.x * s, a.y * s}; }
  friend constexpr Vec2 operator*(T s, Vec2 a) { return a * s; }
  friend constexpr Vec2 operator/(Vec2 a, T s) { return {a.x / s, a.y / s}; }
  friend constexpr T dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
  friend constexpr T cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
  friend T length(Vec2 a) { return std::sqrt(dot(a, a)); }
};

/// A point or a vector in three dimensions.
template <class T>
struct Vec3 {
  using Scalar = T;
  T x{}, y{}, z{};
  friend constexpr bool operator==(const Vec3&, const Vec3&) = default;
  friend constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend constexpr Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
  friend constexpr Vec3 operator*(Vec3 a, T s) { return {a.x * s, a.y * s, a.z * s}; }
  friend constexpr Vec3 operator*(T s, Vec3 a) { return a * s; }
  friend constexpr Vec3 operator/(Vec3 a, T s) { return {a.x / s, a.y / s, a.z / s}; }
  friend constexpr T dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
  friend constexpr Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
  }
  friend T length(Vec3 a) { return std::sqrt(dot(a, a)); }
};

using Vec2f = Vec2<float>;
using Vec2d = Vec2<double>;
using Vec3f = Vec3<float>;
using Vec3d = Vec3<double>;

constexpr Vec3d to_double(Vec3f v) { return {v.x, v.y, v.z}; }
constexpr Vec3f to_float(Vec3d v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

/// `v` at length 1, or `otherwise` if it has no direction.
template <class Vector>
Vector unit(Vector v, std::type_identity_t<Vector> otherwise = {}) {
  const auto size = length(v);
  return size > 0 && std::isfinite(size) ? v / size : otherwise;
}

/// An axis-aligned box. It starts empty.
struct Box {
  static constexpr double unbounded = std::numeric_limits<double>::infinity();
  Vec3d min{unbounded, unbounded, unbounded};
  Vec3d max{-unbounded, -unbounded, -unbounded};

  [[nodiscard]] constexpr bool empty() const { return !(min.x <= max.x); }
  [[nodiscard]] constexpr Vec3d center() const { return (min + max) / 2.0; }
  [[nodiscard]] constexpr Vec3d size() const { return max - min; }
  constexpr void add(Vec3d p) {
    min = {p.x < min.x ? p.x : min.x, p.y < min.y ? p.y : min.y, p.z < min.z ? p.z : min.z};
    max = {p.x > max.x ? p.x : max.x, p.y > max.y ? p.y : max.y, p.z > max.z ? p.z : max.z};
  }
  constexpr void add(const Box& other) {
    if (other.empty()) return;
    add(other.min);
    add(other.max);
  }
  friend constexpr bool operator==(const Box&, const Box&) = default;
};

/// An affine transform: where the three axes point, and where the origin lies.
struct Transform {
  using Scalar = double;
  Vec3d x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1}, origin{};

  static constexpr Transform translation(Vec3d offset) { return {.origin = offset}; }
  /// A turn about a unit axis, anticlockwise when the axis points at the viewer.
  static Transform rotation(Vec3d axis, double radians) {
    const double c = std::cos(radians);
    const double s = std::sin(radians);
    const auto turn = [&](Vec3d v) { return v * c + cross(axis, v) * s + axis * (dot(axis, v) * (1 - c)); };
    return {turn({1, 0, 0}), turn({0, 1, 0}), turn({0, 0, 1}), {}};
  }

  [[nodiscard]] constexpr Vec3d direction(Vec3d v) const { return x * v.x + y * v.y + z * v.z; }
  [[nodiscard]] constexpr Vec3d point(Vec3d p) const { return direction(p) + origin; }
  /// A surface normal after the transform, at length 1. Zero stays zero.
  [[nodiscard]] Vec3d normal(Vec3d n) const {
    const Vec3d turned = cross(y, z) * n.x + cross(z, x) * n.y + cross(x, y) * n.z;
    return unit(mirrors() ? -turned : turned);
  }
  /// Whether it turns right-handed into left-handed, so that a triangle's front is its clockwise side.
  [[nodiscard]] constexpr bool mirrors() const { return dot(cross(x, y), z) < 0; }
  /// The smallest box around the transformed corners of `inner`.
  [[nodiscard]] Box box(const Box& inner) const {
    if (inner.empty()) return {};
    const auto positive = [](Vec3d v) { return Vec3d{std::abs(v.x), std::abs(v.y), std::abs(v.z)}; };
    const Vec3d half = inner.size() / 2.0;
    const Vec3d reach = positive(x) * half.x + positive(y) * half.y + positive(z) * half.z;
    const Vec3d middle = point(inner.center());
    return {middle - reach, middle + reach};
  }

  /// `inner` first, then `outer`.
  friend constexpr Transform operator*(const Transform& outer, const Transform& inner) {
    return {outer.direction(inner.x), outer.direction(inner.y), outer.direction(inner.z), outer.point(inner.origin)};
  }
  friend constexpr bool operator==(const Transform&, const Transform&) = default;
};

/// Red, green, blue and opacity from 0 to 1. Encoded as sRGB with straight alpha, like pixels.
struct Color {
  using Scalar = float;
  float r = 0, g = 0, b = 0, a = 1;
  friend constexpr bool operator==(const Color&, const Color&) = default;
};

}  // namespace wayside
