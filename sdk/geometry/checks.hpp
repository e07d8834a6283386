// Refusing input. Each check throws Failure, which the public functions return as an error.
#pragma once

#include <wayside/sdk/geometry.hpp>

namespace wayside::sdk::geometry {

[[noreturn]] void refuse(std::string message);

inline bool is_finite(Vec2d point) { return std::isfinite(point.x) && std::isfinite(point.y); }
inline bool is_finite(Vec3d point) { return is_finite(Vec2d{point.x, point.y}) && std::isfinite(point.z); }

/// For messages: "2.5", "(1, 2.5)".
std::string spelled(double number);
std::string spelled(Vec2d point);
std::string spelled(Vec3d point);

void check_finite(double number, std::string_view name);
void check_positive(double number, std::string_view name);
void check_origin(Vec3d origin);
void check_tile(Vec2d tile);
void check_crease_angle(double angle);
void check_line(std::span<const Vec3d> line);
void check_ground(const Heightfield& ground);
/// Its arrays fit one another, and its positions are finite.
void check_mesh(const MeshData& mesh);

/// The mesh's surfaces, or the one that it implies.
std::vector<Surface> surfaces_of(const MeshData& mesh);

}  // namespace wayside::sdk::geometry
