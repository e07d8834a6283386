// A layer of a type that Wayside has never heard of. plugin.toml declares it, and that is enough for it to be
// validated, summarised, listed, drawn on the plan and moved. This file makes the layer, and a model of it for the
// viewer.
#include <wayside/object.hpp>
#include <wayside/plugin.hpp>
#include <wayside/sdk/geometry.hpp>
#include <wayside/world.hpp>

using namespace wayside;

namespace {

using Span = std::array<std::uint32_t, 2>;

/// Where the wires hang on a pylon that stands at the origin and faces north, in metres.
constexpr std::array<Vec3d, 3> hangers{{{-5, 18, 0}, {0, 24, 0}, {5, 18, 0}}};
constexpr double sag = 0.04;  // Of a span's length.

Result<Content> make_line(v1::IHost& host, const Parameters& parameters) {
  const Numbers route = parameters.numbers("route");
  std::vector<Vec3d> corners(route.rows());
  for (std::size_t i = 0; i < corners.size(); ++i) corners[i] = {route.row(i)[0], 0, route.row(i)[1]};
  std::vector<Vec3d> pylons = *sdk::subdivide(corners, parameters.number("spacing"));

  std::vector<Vec3d> facing;
  for (const Transform& frame : *sdk::frames_along(pylons)) facing.push_back(-unit(frame.z));
  std::vector<Span> spans;
  for (std::uint32_t i = 1; i < pylons.size(); ++i) spans.push_back({i - 1, i});
  // Over a hole in the terrain the height is NaN, and sealing refuses the layer.
  if (const auto ground = parameters.content<Heightfield>("terrain")) {
    for (Vec3d& pylon : pylons) pylon.y = sdk::ground_height(ground, {pylon.x, pylon.z});
  }

  Builder layer(host, "power-lines");
  layer.copy("pylons", pylons).copy("facing", facing).copy("spans", spans);
  return make_world(host, {.layers = {*layer.value("kilovolts", parameters.number("kilovolts")).seal()}});
}

Reference painted(v1::IHost& host, const MeshData& mesh, Color color) {
  return *make_reference(host, *make_object(host, mesh, std::array{Material{.color = color}}));
}

MeshData pylon_mesh() {
  MeshData mesh;
  for (const double x : {-2.0, 2.0}) {
    for (const double z : {-2.0, 2.0}) sdk::append(mesh, *sdk::beam({x, -2, z}, hangers[1], 0.4, 0.4));
  }
  sdk::append(mesh, *sdk::beam(hangers[0], hangers[2], 0.5, 0.5));
  return mesh;
}

/// About `from`'s origin, since a mesh's floats would be coarse far from the world's.
MeshData wire_mesh(const Transform& from, const Transform& to) {
  MeshData mesh;
  for (const Vec3d hanger : hangers) {
    const Vec3d way = to.point(hanger) - from.point(hanger);
    std::vector<Vec3d> curve;
    for (int step = 0; step <= 12; ++step) {
      const double t = step / 12.0;
      curve.push_back(from.point(hanger) + way * t - Vec3d{0, 4 * sag * length(way) * t * (1 - t), 0});
    }
    sdk::append(mesh, *sdk::sweep(sdk::circle(0.12, 5), curve, {.origin = from.origin}));
  }
  return mesh;
}

/// It trusts the layer's lengths and indices, which the host has checked.
Result<Content> make_model(v1::IHost& host, const Content& layer) {
  const auto pylons = layer.array<Vec3d>("pylons");
  const auto facing = layer.array<Vec3d>("facing");
  const Reference pylon = painted(host, pylon_mesh(), {0.62F, 0.65F, 0.68F});
  WorldData model;
  for (std::size_t i = 0; i < pylons.size(); ++i) {
    const Vec3d back = -unit(Vec3d{facing[i].x, 0, facing[i].z}, {0, 0, -1});
    model.placements.push_back({pylon, {cross({0, 1, 0}, back), {0, 1, 0}, back, pylons[i]}});
  }
  for (const auto [from, to] : layer.array<Span>("spans")) {
    host.check_cancelled().value();
    const MeshData wires = wire_mesh(model.placements[from].transform, model.placements[to].transform);
    model.placements.push_back({painted(host, wires, {0.1F, 0.1F, 0.1F}), Transform::translation(pylons[from])});
  }
  return make_world(host, model);
}

class PowerLines final : public v1::IPlugin {
  Result<Content> generate(v1::IHost& host, const Request& request) override {
    if (request.kind == "model") return make_model(host, request.parameters.content("content"));
    return make_line(host, request.parameters);
  }
};

}  // namespace

WAYSIDE_PLUGIN(PowerLines)
