#include "subject.hpp"

#include <wayside/texture.hpp>
#include <wayside/world.hpp>

namespace wayside::viewer {
namespace {

/// A picture 1 m high that faces +Z and needs no light, on a chequerboard that shows where it is clear.
Object make_card(Host& host, const Texture& texture) {
  TextureBuilder<> board(host, 32, 32);
  for (std::size_t i = 0; i < board.pixels().size(); ++i) {
    const std::uint8_t grey = (i % 32 < 16) == (i / 32 < 16) ? 200 : 150;
    board.pixels()[i] = {grey, grey, grey, UINT8_MAX};
  }
  const Color white{1, 1, 1};
  const std::array materials{
      Material{.emissive = white, .texture = *make_reference(host, *board.seal()), .two_sided = true},
      Material{.emissive = white,
               .texture = *make_reference(host, texture),
               .wrap_u = Wrap::clamp,
               .wrap_v = Wrap::clamp,
               .two_sided = true,
               .draw_order = 1}};

  const float width = static_cast<float>(texture.width()) / static_cast<float>(texture.height());
  const float repeats = 12 / std::max(width, 1.0F);
  MeshData mesh;
  for (std::uint32_t layer = 0; layer < materials.size(); ++layer) {
    for (const Vec2f corner : {Vec2f{0, 1}, Vec2f{1, 1}, Vec2f{1, 0}, Vec2f{0, 0}}) {
      mesh.positions.push_back({corner.x * width, 1 - corner.y, 0});
      mesh.uvs.push_back(layer == 0 ? Vec2f{corner.x * width, corner.y} * repeats : corner);
    }
    mesh.add_triangle({4 * layer, 4 * layer + 1, 4 * layer + 2}, layer);
    mesh.add_triangle({4 * layer, 4 * layer + 2, 4 * layer + 3}, layer);
  }
  return *make_object(host, mesh, materials);
}

double start_clock(const Railway& railway) {
  if (const auto start = railway.service().start_time) return *start;
  for (const Station& station : railway.stations()) {
    if (const auto time = station.arrival ? station.arrival : station.departure) return *time;
  }
  return 0;
}

}  // namespace

Subject make_subject(Host& host, const Content& content, const std::string& name, const Reporter& report,
                     const CallOptions& options) {
  const auto texture = content.as<Texture>();
  const Outcome<Scenery> scenery = Scenery::load(host, texture ? make_card(host, *texture) : content, options);
  for (const Diagnostic& diagnostic : scenery.diagnostics()) report(diagnostic);

  Subject subject{std::string(content.kind()), *scenery};
  subject.files = scenery.dependencies();
  subject.most_vertices = host.limits().vertices;
  subject.cancel = options.cancel;
  if (subject.scenery.empty()) {
    const std::string message = "this " + subject.kind + " has nothing to draw";
    if (!content.is(Object::type_name) && !content.is(World::type_name)) {
      throw Failure({Status::unsupported, message + "; `wayside inspect` describes it", {name}});
    }
    report({Severity::warning, message, {name}});
  }
  subject.terrain =
      content.is(Heightfield::type_name) ? content.as<Heightfield>() : World(content).layer<Heightfield>();
  if (subject.terrain) subject.content = content;
  subject.railway = World(content).layer<Railway>();
  if (subject.railway) subject.start_clock = start_clock(*subject.railway);
  return subject;
}

}  // namespace wayside::viewer
