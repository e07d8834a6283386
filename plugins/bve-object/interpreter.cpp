#include "interpreter.hpp"

#include <numbers>
#include <set>

#include "survey.hpp"

namespace bve_object {
namespace {

using wayside::Transform;
using wayside::Wrap;

Rgb read_rgb(Statement& statement) { return {statement.color_part(), statement.color_part(), statement.color_part()}; }

Vec2f read_uv(Statement& statement) {
  return {static_cast<float>(statement.number()), static_cast<float>(statement.number())};
}

std::string no_vertex_number(std::string_view field) {
  return field.empty() ? "a vertex number is empty" : sdk::quote(field) + " is not a vertex number";
}

class Interpreter {
 public:
  Interpreter(IHost& host, std::string_view text, Syntax syntax, Model& model)
      : host_(host),
        text_(text),
        syntax_(syntax),
        model_(model),
        compatibility_(syntax.compatibility),
        most_vertices_(host.limit(wayside::Limit::vertices)) {}

  // clang-format off
  void run(Statement& statement) {
    if (sweeps(statement.command)) {
      spend(model_.vertices_in_scope(statement.all).size() + model_.corners_in_scope(statement.all));
    }
    switch (statement.command) {
      case Command::builder:        return start_builder();
      case Command::vertex:         return add_vertex(statement);
      case Command::face:           return add_face(statement, false);
      case Command::two_sided_face: return add_face(statement, true);
      case Command::cube:           return add_cube(statement);
      case Command::cylinder:       return add_cylinder(statement);
      case Command::translate:      return model_.translate(statement.vector(), statement.all);
      case Command::scale:          return scale(statement);
      case Command::rotate:         return rotate(statement);
      case Command::shear:          return shear(statement);
      case Command::mirror:         return mirror(statement);
      case Command::color:          return set_color(statement);
      case Command::emissive_color: return set_emissive_color(statement);
      case Command::texture:        return set_textures(statement);
      case Command::light_map:      return set_light_map(statement);
      case Command::color_key:      return set_color_key(statement);
      case Command::coordinates:    return set_coordinates(statement);
      case Command::blend_mode:     return set_blend_mode(statement);
      case Command::wrap_mode:      return set_wrap_mode(statement);
      case Command::cross_fading:   return set_cross_fading(statement);
      case Command::text:           statement.warn("text is not drawn into textures; put it in the image");
                                    [[fallthrough]];
      case Command::no_effect:      return statement.skip_rest();
    }
  }
  // clang-format on

 private:
  MeshBuilder& builder() { return model_.builders.back(); }

  void start_builder() {
    model_.start_builder();
    has_builder_ = true;
    two_sided_faces_.clear();
  }

  /// Before work on so many vertices or corners. Only a file that proves costly is worth reading twice.
  void spend(std::uint64_t steps) {
    constexpr std::uint64_t costly = 1U << 21U;
    steps_ += steps;
    if (steps_ > costly && !std::exchange(surveyed_, true)) survey(host_, text_, syntax_);
  }

  void make_room(const Statement& statement, std::uint64_t vertices) {
    if (!std::exchange(has_builder_, true)) statement.warn("no mesh builder has been started; one is assumed");
    spend(vertices);
    const std::uint64_t total = model_.vertices.size() + vertices;
    if (total > most_vertices_ || total > UINT32_MAX) check_vertices(total, most_vertices_, statement.line);
  }

  void add_vertex(Statement& statement) {
    make_room(statement, 1);
    Vertex& vertex = model_.vertices.emplace_back();
    vertex.position = statement.vector();
    if (statement.has_more()) vertex.normal = to_float(unit(statement.vector()));
  }

  /// A vertex of this builder, numbered through the whole file. `number` is what `field` was read as.
  std::optional<std::uint32_t> find_vertex(Statement& statement, std::string_view field,
                                           std::optional<std::int32_t> number, const char* remedy) {
    const std::uint32_t count = model_.builder_vertex_count();
    if (number && *number >= 0 && static_cast<std::uint32_t>(*number) < count) {
      return builder().first_vertex + static_cast<std::uint32_t>(*number);
    }
    if (number) {
      statement.error("it uses vertex " + std::to_string(*number) + ", but this mesh has " +
                      (count == 0 ? "none" : std::to_string(count) + " (0 to " + std::to_string(count - 1) + ")") +
                      remedy);
    } else {
      statement.error(no_vertex_number(field) + remedy);
    }
    statement.skip_rest();
    return std::nullopt;
  }

  bool read_corners(Statement& statement) {
    std::size_t count = 0;
    for (; statement.has_more(); ++count) {
      auto [field, number] = statement.integer();
      if (!number && compatibility_ && (count == 0 || field == "O" || field == "o")) {
        if (!field.empty()) statement.warn(no_vertex_number(field) + "; 0 is used");
        number = 0;
      } else if (!number && compatibility_ && count >= 3) {
        statement.warn(no_vertex_number(field) + "; the face ends there");
        statement.skip_rest();
        break;
      }
      const auto corner = find_vertex(statement, field, number, "; face skipped");
      if (!corner) return false;
      model_.corners.push_back(*corner);
    }
    if (count < 3) statement.error("it has " + std::to_string(count) + " of the 3 vertices needed; face skipped");
    return count >= 3;
  }

  bool repeats_two_sided_face(std::size_t first_corner) {
    const auto corners = std::span(model_.corners).subspan(first_corner);
    std::vector<std::uint32_t> sorted(corners.begin(), corners.end());
    std::sort(sorted.begin(), sorted.end());
    return !two_sided_faces_.insert(std::move(sorted)).second;
  }

  void add_face(Statement& statement, bool two_sided) {
    const std::size_t first = model_.corners.size();
    if (!read_corners(statement) || (two_sided && compatibility_ && repeats_two_sided_face(first))) {
      model_.corners.resize(first);
      return;
    }
    model_.end_face(first).paint.two_sided = two_sided;
  }

  void add_cube(Statement& statement) {
    make_room(statement, 8);
    const double half = statement.number();
    model_.add_cube({half, statement.number(half), statement.number(half)});
  }

  void add_cylinder(Statement& statement) {
    std::int32_t sides = read_sides(statement);
    if (sides < 2 && compatibility_) {
      statement.error("the number of sides must be a number from 2 up; line skipped");
      return statement.skip_rest();
    }
    if (sides < 2) {
      statement.error("the number of sides must be a number from 2 up; 8 is used");
      sides = usual_cylinder_sides;
    }
    make_room(statement, 2 * static_cast<std::uint64_t>(sides));
    const auto [upper, lower, height] = statement.vector({0, 0, 1});
    model_.add_cylinder(static_cast<std::uint32_t>(sides), upper, lower, height);
  }

  void scale(Statement& statement) {
    const auto factor = [&] {
      const double value = statement.number(1);
      if (value == 0) statement.error("a factor cannot be 0; 1 is used");
      return value == 0 ? 1 : value;
    };
    const Vec3d by{factor(), factor(), factor()};
    model_.transform({{by.x, 0, 0}, {0, by.y, 0}, {0, 0, by.z}}, statement.all);
    if (by.x * by.y * by.z < 0) model_.reverse_faces(statement.all);
  }

  void rotate(Statement& statement) {
    const Vec3d axis = unit(statement.vector(), {1, 0, 0});
    model_.transform(Transform::rotation(axis, statement.number() * (std::numbers::pi / 180)), statement.all);
  }

  void shear(Statement& statement) {
    const Vec3d across = unit(statement.vector());
    const Vec3d along = unit(statement.vector());
    const Vec3d shift = along * statement.number();
    const Transform same;
    model_.transform({same.x + shift * across.x, same.y + shift * across.y, same.z + shift * across.z}, statement.all);
  }

  void mirror(Statement& statement) {
    const auto signs = [](Vec3d on) { return Vec3d{on.x != 0 ? -1. : 1., on.y != 0 ? -1. : 1., on.z != 0 ? -1. : 1.}; };
    const Vec3d flags = statement.vector();
    const Vec3d positions = signs(flags);
    model_.mirror(positions, signs(statement.vector(flags)), statement.all);
    if (positions.x * positions.y * positions.z < 0) model_.reverse_faces(statement.all);
  }

  void set_color(Statement& statement) {
    const Rgb rgb = read_rgb(statement);
    const std::uint8_t alpha = statement.color_part(255);
    const Rgba color{rgb[0], rgb[1], rgb[2], alpha == 0 && compatibility_ ? std::uint8_t{255} : alpha};
    for (Face& face : model_.faces_in_scope(statement.all)) face.paint.color = color;
  }

  void set_emissive_color(Statement& statement) {
    const Rgb color = read_rgb(statement);
    for (Face& face : model_.faces_in_scope(statement.all)) face.paint.emissive = color;
  }

  std::uint32_t read_image(Statement& statement) {
    const std::string_view name = statement.text();
    if (name.empty()) return MeshBuilder::no_image;
    model_.images.push_back({std::string(name), statement.line});
    return static_cast<std::uint32_t>(model_.images.size() - 1);
  }

  void set_textures(Statement& statement) {
    builder().day = read_image(statement);
    builder().night = read_image(statement);
  }

  void set_light_map(Statement& statement) { builder().light_map = read_image(statement); }

  void set_color_key(Statement& statement) {
    const bool bare = !statement.has_more();
    if (bare && !compatibility_) statement.warn("no colour is given; black is used");
    if (!bare || !compatibility_) last_key_ = read_rgb(statement);
    builder().color_key = last_key_;
  }

  void set_coordinates(Statement& statement) {
    const auto [field, given] = statement.integer();
    const auto number = find_vertex(statement, field, field.empty() ? 0 : given, "; line skipped");
    if (!number) return;
    Vertex& vertex = model_.vertices[*number];
    vertex.uv = vertex.light_uv = read_uv(statement);
    if (builder().light_map != MeshBuilder::no_image && statement.has_more()) vertex.light_uv = read_uv(statement);
  }

  void set_blend_mode(Statement& statement) {
    const bool additive = statement.choice({"Normal|0", "Additive|Glow|1"}).value_or(0) != 0;
    builder().blend = additive ? wayside::Blend::additive : wayside::Blend::normal;
    const auto half_distance = static_cast<float>(statement.number());
    const std::size_t fading =
        statement.choice({"None|0", "DivideExponent2|DivisionExponent2|1", "DivideExponent4|DivisionExponent4|2"})
            .value_or(2);
    if (half_distance < 0) statement.error("the glow's half distance cannot be negative; 0 is used");
    const bool glows = half_distance > 0 && fading != 0;
    builder().glow = glows ? wayside::Glow{half_distance, fading == 1 ? 2.0F : 4.0F} : wayside::Glow();
  }

  void set_wrap_mode(Statement& statement) {
    builder().wrap.reset();
    if (const auto mode = statement.choice({"ClampClamp|0", "ClampRepeat|1", "RepeatClamp|2", "RepeatRepeat|3"})) {
      builder().wrap = {*mode / 2 == 0 ? Wrap::clamp : Wrap::repeat, *mode % 2 == 0 ? Wrap::clamp : Wrap::repeat};
    }
  }

  void set_cross_fading(Statement& statement) { builder().cross_fade = statement.choice({"false|0", "true|1"}) == 1U; }

  IHost& host_;
  std::string_view text_;
  Syntax syntax_;
  Model& model_;
  bool compatibility_;
  std::uint64_t most_vertices_;
  std::uint64_t steps_ = 0;
  bool surveyed_ = false;
  bool has_builder_ = false;
  Rgb last_key_{};
  std::set<std::vector<std::uint32_t>> two_sided_faces_;  // Of this builder, and only for compatibility.
};

}  // namespace

Model interpret(IHost& host, std::string_view text, Syntax syntax, Problems& problems) {
  Model model;
  Interpreter interpreter(host, text, syntax, model);
  StatementReader reader(text, syntax, problems);
  for (std::size_t count = 1; Statement* const statement = reader.next(); ++count) {
    // One statement may go over every vertex, so a large model is polled more often.
    if (count % 16 == 0 && (count % 1024 == 0 || model.vertices.size() > 100'000)) host.check_cancelled().value();
    interpreter.run(*statement);
    if (statement->has_more()) {
      statement->warn("it has more arguments than it takes; the rest are ignored. Decimals need a point, not a comma");
    }
  }
  model.end_builder();
  return model;
}

}  // namespace bve_object
