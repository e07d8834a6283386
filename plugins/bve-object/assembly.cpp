#include "assembly.hpp"

#include <map>

#include <wayside/sdk/bve.hpp>

namespace bve_object {
namespace {

using wayside::Reference;
using wayside::Wrap;

/// Registers each distinct image and key once.
class Textures {
 public:
  Textures(IHost& host, const Model& model, TextureRules rules, Problems& problems)
      : host_(host), images_(model.images), rules_(rules), problems_(problems), used_(images_.size()) {}

  /// Null for no image, and for one that is missing.
  const wayside_content* use(std::uint32_t number, const std::optional<Rgb>& key) {
    if (number == MeshBuilder::no_image) return nullptr;
    used_[number] = true;
    const ImageUse& image = images_[number];
    auto known = known_.find({image.name, key});
    if (known == known_.end()) known = known_.emplace(Key(image.name, key), register_image(image.name, key)).first;
    if (known->second) return known->second->record();
    const wayside::Error& error = known->second.error();
    if (error.status == wayside::Status::cancelled) throw wayside::Failure(error);
    problems_.error(image.line, "the texture " + sdk::quote(image.name) +
                                    (error.status == wayside::Status::not_found ? " is not found"
                                                                                : " is of no use: " + error.message) +
                                    "; its faces stay plain");
    return nullptr;
  }

  /// An author wants to hear of a missing file even where no face shows it.
  void check_unused() {
    for (std::uint32_t number = 0; number < used_.size(); ++number) {
      if (!used_[number]) use(number, std::nullopt);
    }
  }

 private:
  using Key = std::pair<std::string_view, std::optional<Rgb>>;

  Result<Reference> register_image(std::string_view name, const std::optional<Rgb>& key) {
    wayside::Request request{.source = sdk::bve::path_in(host_, {}, name), .hints = true};
    if (key) {
      request.parameters.set("color_key", wayside::Numbers{{key->begin(), key->end()}});
      // openBVE keeps the palette of no other format, so a PNG or a GIF that lacks the key stays whole.
      if (rules_.nearest_key && wayside::has_extension(request.source, "bmp")) {
        request.parameters.set("color_key_match", "nearest");
      }
    }
    request.kind = "texture";
    auto reference = host_.register_content(request);
    if (!rules_.stray_folders || reference.status() != wayside::Status::not_found) return reference;
    for (const std::string_view folder : {"swiss1/", "U5/", "/U5/"}) {
      if (!sdk::starts_ignoring_case(name, folder)) continue;
      request.source = sdk::bve::path_in(host_, {}, name.substr(folder.size()));
      return host_.register_content(request);
    }
    return reference;
  }

  IHost& host_;
  const std::vector<ImageUse>& images_;
  TextureRules rules_;
  Problems& problems_;
  std::vector<bool> used_;
  std::map<Key, Result<Reference>> known_;
};

/// All that tells two materials apart.
struct Look {
  Paint paint;
  const wayside_content* day = nullptr;
  const wayside_content* night = nullptr;
  const wayside_content* light_map = nullptr;
  std::array<Wrap, 2> wrap{};
  wayside::Blend blend{};
  std::array<float, 2> glow{};
  bool cross_fade = false;
  friend auto operator<=>(const Look&, const Look&) = default;
};

wayside::Material material_of(const Look& look) {
  const auto reference = [](const wayside_content* record) { return Reference(wayside::Content::share(record)); };
  const auto part = [](std::uint8_t value) { return static_cast<float>(value) / 255; };
  const auto& [color, emissive, two_sided] = look.paint;
  return {.color = {part(color[0]), part(color[1]), part(color[2]), part(color[3])},
          .emissive = {part(emissive[0]), part(emissive[1]), part(emissive[2])},
          .texture = reference(look.day),
          .night_texture = reference(look.night),
          .light_map = reference(look.light_map),
          .wrap_u = look.wrap[0],
          .wrap_v = look.wrap[1],
          .blend = look.blend,
          .glow = {look.glow[0], look.glow[1]},
          .two_sided = two_sided,
          .cross_fade = look.cross_fade};
}

/// An axis repeats only if it must, since clamping keeps the opposite edge from bleeding in.
std::array<Wrap, 2> needed_wrap(std::span<const Vertex> vertices) {
  std::array wrap{Wrap::clamp, Wrap::clamp};
  for (const Vertex& vertex : vertices) {
    if (vertex.uv.x < 0 || vertex.uv.x > 1) wrap[0] = Wrap::repeat;
    if (vertex.uv.y < 0 || vertex.uv.y > 1) wrap[1] = Wrap::repeat;
  }
  return wrap;
}

Look look_of(const MeshBuilder& builder, std::span<const Vertex> vertices, Textures& textures) {
  Look look{.day = textures.use(builder.day, builder.color_key),
            .night = textures.use(builder.night, builder.color_key),
            .light_map = textures.use(builder.light_map, std::nullopt),
            .blend = builder.blend,
            .glow = {builder.glow.half_distance, builder.glow.exponent},
            .cross_fade = builder.cross_fade};
  if (look.day != nullptr || look.night != nullptr) look.wrap = builder.wrap ? *builder.wrap : needed_wrap(vertices);
  return look;
}

void add_fan(wayside::MeshData& mesh, const Model& model, const Face& face, std::uint32_t material) {
  const auto corners = std::span(model.corners).subspan(face.first_corner, face.corner_count);
  const bool smooth = !face.flat && !mesh.normals.empty() &&
                      std::any_of(corners.begin(), corners.end(), [&](auto at) { return mesh.normals[at] != Vec3f(); });
  for (std::size_t i = 2; i < corners.size(); ++i) {
    mesh.add_triangle({corners[0], corners[i], corners[i - 1]}, material,
                      smooth ? wayside::Shading::smooth : wayside::Shading::flat);
  }
}

/// One field of every vertex, or none if it is zero in all.
template <class Field>
std::vector<Field> column(const Model& model, Field Vertex::* field, bool needed) {
  const auto is_set = [&](const Vertex& vertex) { return vertex.*field != Field(); };
  if (!needed && std::none_of(model.vertices.begin(), model.vertices.end(), is_set)) return {};
  std::vector<Field> values(model.vertices.size());
  std::transform(model.vertices.begin(), model.vertices.end(), values.begin(),
                 [&](const Vertex& vertex) { return vertex.*field; });
  return values;
}

std::vector<Vec3f> positions_of(const Model& model, Problems& problems) {
  constexpr double largest = std::numeric_limits<float>::max();
  std::vector<Vec3f> positions(model.vertices.size());
  std::size_t lost = 0;
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const Vec3d& point = model.vertices[i].position;
    if (std::abs(point.x) + std::abs(point.y) + std::abs(point.z) <= largest) {
      positions[i] = to_float(sdk::bve::to_wayside(point));
    } else {
      ++lost;
    }
  }
  if (lost > 0) problems.error(0, std::to_string(lost) + " vertices are scaled out of range, and put at the origin");
  return positions;
}

}  // namespace

Result<wayside::Object> assemble(IHost& host, const Model& model, TextureRules rules, Problems& problems) {
  wayside::MeshData mesh{positions_of(model, problems), column(model, &Vertex::normal, false)};
  for (Vec3f& normal : mesh.normals) normal = sdk::bve::to_wayside(normal);
  mesh.triangles.reserve(model.corners.size() - 2 * model.faces.size());
  mesh.surfaces.reserve(model.builders.size());

  Textures textures(host, model, rules, problems);
  std::map<Look, std::uint32_t> numbers;
  std::vector<wayside::Content> materials;
  bool textured = false;
  bool light_mapped = false;
  for (std::size_t i = 0; i < model.builders.size(); ++i) {
    const MeshBuilder& builder = model.builders[i];
    const bool last = i + 1 == model.builders.size();
    const auto vertices =
        std::span(model.vertices).first(last ? model.vertices.size() : model.builders[i + 1].first_vertex);
    const auto faces = std::span(model.faces).first(last ? model.faces.size() : model.builders[i + 1].first_face);
    Look look = look_of(builder, vertices.subspan(builder.first_vertex), textures);
    textured |= look.day != nullptr || look.night != nullptr;
    light_mapped |= look.light_map != nullptr;

    std::optional<std::uint32_t> material;
    for (const Face& face : faces.subspan(builder.first_face)) {
      if (!material || face.paint != look.paint) {
        look.paint = face.paint;
        const auto [known, added] = numbers.try_emplace(look, static_cast<std::uint32_t>(numbers.size()));
        if (added) materials.push_back(*material_of(look).seal(host));
        material = known->second;
      }
      add_fan(mesh, model, face, *material);
    }
  }
  textures.check_unused();
  mesh.uvs = column(model, &Vertex::uv, textured);
  if (light_mapped) mesh.light_uvs = column(model, &Vertex::light_uv, true);

  wayside::Builder object(host, wayside::Object::type_name);
  for (const wayside::Content& material : materials) object.add("material", material);
  return object.add("mesh", *make_mesh(host, mesh)).seal<wayside::Object>();
}

}  // namespace bve_object
