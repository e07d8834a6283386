#include "panel.hpp"

#include <wayside/animator.hpp>
#include <wayside/sdk/bve_formula.hpp>
#include <wayside/sdk/geometry.hpp>

namespace bve_cab {
namespace {

using wayside::Limit;
using wayside::Material;
using wayside::MeshData;
using wayside::Object;
using wayside::Reference;
using wayside::Vec3d;

/// From the back layer to the front one, for a renderer that goes by depth and not by the materials' draw order.
constexpr double panel_thickness = 1e-3;

/// Parts and states in all. A real panel has a few hundred.
constexpr std::uint64_t most_pieces = 20'000;

template <class T>
std::vector<T> copy_of(std::span<const T> elements) {
  return {elements.begin(), elements.end()};
}

}  // namespace

Screen::Screen(Keys& keys) {
  if (const auto given = keys.number("resolution"); given >= 1) {
    resolution = *given;
  } else if (given) {
    keys.reject("resolution", "it takes a width of at least 1 pixel; 1024 is used");
  }
  center = keys.pair("center").value_or(center);
  origin = keys.pair("origin").value_or(origin);
  const Vec2d first{keys.number("left").value_or(top_left.x), keys.number("top").value_or(top_left.y)};
  const Vec2d last{keys.number("right").value_or(bottom_right.x), keys.number("bottom").value_or(bottom_right.y)};
  if (last.x - first.x < 1 || last.y - first.y < 1) {
    keys.reject({}, "Right must be beyond Left, and Bottom beyond Top; 0 to 1024 is used for both");
    return;
  }
  top_left = first;
  bottom_right = last;
}

wayside::PanelLayout Screen::layout() const {
  return {point(origin), point({top_left.x, bottom_right.y}), point({bottom_right.x, top_left.y})};
}

Panel::Panel(IHost& host, const wayside::Request& request, const Screen& screen, std::size_t layers)
    : host_(host),
      folder_(wayside::folder_of(request.source)),
      screen_(screen),
      compatibility_(request.parameters.boolean("compatibility", true)),
      layers_(layers),
      chance_(static_cast<std::minstd_rand::result_type>(layers)) {}

Reference Panel::texture(Keys& keys, std::string_view key, std::string_view name, Vec3d clear) {
  if (name.empty()) return {};
  wayside::Request request{.source = sdk::bve::path_in(host_, folder_, name), .kind = "texture"};
  if (wayside::file_name(request.source).find('.') == std::string_view::npos) request.source += ".bmp";
  request.parameters.set("color_key", wayside::Numbers{{clear.x, clear.y, clear.z}});
  if (compatibility_ && wayside::has_extension(request.source, "bmp")) {
    request.parameters.set("color_key_match", "nearest");
  }
  return sdk::bve::register_named(host_, std::move(request), name, keys.at(key));
}

std::optional<Picture> Panel::picture(Keys& keys) {
  const std::string_view day = keys.text("daytimeimage");
  if (day.empty() && keys.name() != "this") keys.reject({}, "it has no DaytimeImage, so it is left out");
  return picture(keys, "daytimeimage", day, "nighttimeimage", keys.text("nighttimeimage"));
}

std::optional<Picture> Panel::picture(Keys& keys, std::string_view day_key, std::string_view day,
                                      std::string_view night_key, std::string_view night) {
  const Vec3d clear = keys.color("transparentcolor").value_or(Vec3d{0, 0, 255});
  Picture picture{paint({255, 255, 255})};
  Material& material = picture.material;
  material.texture = texture(keys, day_key, day, clear);
  if (!material.texture) return std::nullopt;
  const auto facts = host_.describe({.source = std::string(material.texture.source()), .kind = "texture"});
  if (facts.status() == wayside::Status::cancelled) throw wayside::Failure(facts.error());
  if (facts) picture.size = {facts->number("width"), facts->number("height")};
  if (picture.size.x < 1 || picture.size.y < 1) {
    keys.reject(day_key,
                "the picture is of no use: " + (facts ? "it has no size" : facts.error().message) + "; it is left out");
    return std::nullopt;
  }
  material.name = wayside::file_name(day);
  material.night_texture = texture(keys, night_key, night, clear);
  material.cross_fade = true;
  material.wrap_u = material.wrap_v = wayside::Wrap::clamp;
  return picture;
}

Material Panel::paint(Vec3d color) const {
  const wayside::Vec3f channels = to_float(color / 255.0);
  return {.color = {channels.x, channels.y, channels.z}, .draw_order = static_cast<std::uint32_t>(layer_ + 1)};
}

Reference Panel::rectangle(const Material& material, Vec2d corner, Vec2d size, double from, double to) {
  MeshData mesh;
  for (const Vec2d part : {Vec2d{0, 1}, Vec2d{1, 1}, Vec2d{1, 0}, Vec2d{0, 0}}) {
    const Vec3d pixel{corner.x + part.x * size.x, 0 - (corner.y + part.y * size.y), 0};
    mesh.positions.push_back(to_float(pixel / screen_.resolution));
    mesh.uvs.push_back({static_cast<float>(part.x), static_cast<float>(std::lerp(from, to, part.y))});
  }
  mesh.triangles = {{0, 1, 2}, {0, 2, 3}};
  return shape(mesh, material);
}

void Panel::count_piece() {
  if (++pieces_ <= most_pieces) return;
  throw wayside::Failure(wayside::failed("the panel has over " + std::to_string(most_pieces) +
                                         " parts and states; is the Interval of a DigitalNumber too small?"));
}

Reference Panel::shape(const MeshData& mesh, const Material& material) {
  count_piece();
  return *make_reference(host_, *make_object(host_, mesh, std::array{material}));
}

std::string Panel::formula(Keys& keys, const std::string& otherwise) {
  const std::string_view given = keys.text("function");
  if (given.empty()) return otherwise;
  wayside::AnimationBuilder trial;
  const auto compiled = sdk::bve::compile_formula(given, trial, host_.limit(Limit::formula_nesting), chance_);
  if (!compiled) {
    keys.reject("function", compiled.error().message + "; the Subject is shown");
    return otherwise;
  }
  for (const std::string& name : compiled->unknown_variables) {
    keys.warn("function", sdk::quote(name) + " is not a known variable; it is 0 unless the simulator has it");
  }
  return "(" + std::string(given) + ")";
}

wayside::Function Panel::compile(const Keys& keys, const std::string& formula) {
  const auto compiled = sdk::bve::compile_formula(formula, animation_, wayside::Animation::stack_size, chance_);
  if (!compiled) throw wayside::Failure(wayside::failed(compiled.error().message, keys.at("function")));
  return compiled->function;
}

void Panel::add(wayside::Part part, Vec2d location) {
  count_piece();
  const Vec2d point = screen_.point(location);
  const double depth = panel_thickness * static_cast<double>(layer_) / static_cast<double>(layers_);
  part.transform = wayside::Transform::translation({point.x, point.y, depth}) * part.transform;
  parts_.push_back(std::move(part));
}

Object Panel::rest_pose(const Object& animated) const {
  wayside::Animator animator(*make_rig(host_, animated));
  animator.update(0, [](const wayside::Variable& /*variable*/) { return 0.0; });
  MeshData merged;
  std::vector<Material> materials;
  for (const wayside::Pose& pose : animator.poses()) {
    const Object& shown = animator.rig().objects()[pose.object];
    const wayside::Mesh mesh = shown.mesh();
    MeshData part{
        .positions = copy_of(mesh.positions()), .uvs = copy_of(mesh.uvs()), .triangles = copy_of(mesh.triangles())};
    for (wayside::Vec2f& uv : part.uvs) {
      uv = uv + wayside::Vec2f{static_cast<float>(pose.texture_shift.x), static_cast<float>(pose.texture_shift.y)};
    }
    sdk::append(merged, part, static_cast<std::uint32_t>(materials.size()), pose.transform);
    materials.push_back(shown.material(0));
  }
  return *make_object(host_, merged, materials);
}

wayside::Result<wayside::AnimatedObject> Panel::seal() {
  const wayside::Animation animation = *animation_.seal(host_);
  const Object moving = *make_animated_object(host_, *make_object(host_, MeshData()), animation, parts_);
  return make_animated_object(host_, rest_pose(moving), animation, parts_);
}

}  // namespace bve_cab
