// Checks that the tests of openBVE's objects, animations and trains share.
#pragma once

#include <gtest/gtest.h>

#include <wayside/object.hpp>
#include <wayside/testing.hpp>

namespace wayside::testing {

inline ::testing::AssertionResult is_near(Vec3d got, Vec3d wanted, double tolerance = 1e-5) {
  if (length(got - wanted) <= tolerance) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << "(" << got.x << ", " << got.y << ", " << got.z << ") is not (" << wanted.x
                                       << ", " << wanted.y << ", " << wanted.z << ")";
}

inline ::testing::AssertionResult mentions(const std::string& text, std::string_view part) {
  if (text.find(part) != std::string::npos) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << "'" << part << "' is not in:\n" << text;
}

/// Such as "E3 W5 ", for an error at line 3 and a warning at line 5.
inline std::string problem_lines(const Report& report) {
  std::string lines;
  for (const Diagnostic& each : report.diagnostics()) {
    lines += (each.severity == Severity::error ? "E" : "W") + std::to_string(each.location.line) + " ";
  }
  return lines;
}

struct Sides {
  Vec3d vector_area;  ///< Of the one-sided triangles. It turns round if their winding is wrong.
  double volume = 0;  ///< Of a closed shape, and negative if that is inside out.
  std::size_t two_sided = 0;
};

inline Sides sides_of(const Object& object) {
  const Mesh mesh = object.mesh();
  const auto points = mesh.positions();
  Sides sides;
  for (const Surface& surface : mesh.surfaces()) {
    if (object.material(surface.material).two_sided) {
      sides.two_sided += surface.count;
      continue;
    }
    for (const auto& [a, b, c] : mesh.triangles().subspan(surface.first, surface.count)) {
      const Vec3d first = to_double(points[a]);
      const Vec3d area = cross(to_double(points[b]) - first, to_double(points[c]) - first) / 2.0;
      sides.vector_area = sides.vector_area + area;
      sides.volume += dot(first, area) / 3;
    }
  }
  return sides;
}

}  // namespace wayside::testing
