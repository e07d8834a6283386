#include "catalog.hpp"

#include <wayside/animated_object.hpp>
#include <wayside/sdk/bve.hpp>

namespace bve_route {

namespace {

/// Folders that published routes name, and where their add-ons put those files.
constexpr std::pair<std::string_view, std::string_view> moved_folders[]{
    {"midland suburban line\\", "Midland Suburban Line Objects\\"},
    {"midland suburban line\\brsema4sigs\\", "BrSema4Sigs\\"},
    {"chashinai\\", ""},
    {"firstbrnotrack-origins\\", "FirstBrnoTrack\\"},
    {"nwm\\brsigs\\", "brsigs\\"},
    {"ttc_yus_4.0\\", "TTC_YUS\\"}};

bool has_no_extension(std::string_view path) { return file_name(path).find('.') == std::string_view::npos; }

}  // namespace

Catalog::Catalog(v1::IHost& host, const Folders& folders, const Parameters& request) : host_(host), folders_(folders) {
  for (const std::string_view name : {"color_key_match", "compatibility"}) {
    if (const Value* value = request.find(name)) users_hints_.set(name, *value);
  }
  object_request_ = {.kind = std::string(Object::type_name), .parameters = users_hints_, .hints = true};
}

void Catalog::suggest_compatibility(bool on) {
  if (users_hints_.contains("compatibility")) return;
  object_request_.parameters.set("compatibility", on);
  // Objects match keys exactly once compatibility is off, but a route's two options are independent.
  if (!on && !object_request_.parameters.contains("color_key_match")) suggest_nearest_keys(true);
}

void Catalog::suggest_nearest_keys(bool nearest) {
  if (users_hints_.contains("color_key_match")) return;
  object_request_.parameters.set("color_key_match", nearest ? "nearest" : "exact");
}

Parameters Catalog::color_key(std::string_view picture, double red, double green, double blue) const {
  Parameters hints{{"color_key", Numbers{{red, green, blue}}}};
  // openBVE keeps the palette of no other format.
  if (!has_extension(picture, "bmp")) return hints;
  return hints.set("color_key_match",
                   object_request_.parameters.text("color_key_match", compatible() ? "nearest" : "exact"));
}

std::string Catalog::locate(std::string_view folder, std::string_view name) {
  std::string path = sdk::bve::path_in(host_, folder, name);
  for (const auto& [named, actual] : moved_folders) {
    if (!sdk::starts_ignoring_case(name, named) || !compatible() || host_.find(path)) continue;
    std::string moved = sdk::bve::path_in(host_, folder, std::string(actual).append(name.substr(named.size())));
    if (host_.find(moved)) return moved;
  }
  return path;
}

Reference Catalog::reported(const Command& command, std::string_view name, Result<Reference> reference) {
  if (reference) return *std::move(reference);
  if (reference.status() == Status::cancelled || reference.status() == Status::over_limit) {
    throw Failure(reference.error());
  }
  command.error(name.empty() ? "it names no file" : explain(reference.error(), name));
  return {};
}

std::optional<Model> Catalog::object(const Command& command, std::string_view name) {
  static constexpr std::array<std::string_view, 5> extensions{"", ".x", ".csv", ".b3d", ".animated"};
  return object(command, name, extensions);
}

std::optional<Model> Catalog::object(const Command& command, std::string_view name,
                                     std::span<const std::string_view> extensions) {
  const std::string path = locate(folders_.objects, name);
  // A name such as `hut` may well be a folder too, and some loaders take folders.
  const bool bare = has_no_extension(path);
  Result<Reference> found = Error{Status::not_found};
  for (const std::string_view extension : extensions) {
    if (name.empty() || found.status() != Status::not_found) break;
    if (bare && extension.empty()) continue;
    object_request_.source.assign(path).append(extension);
    found = host_.register_content(object_request_);
  }
  Reference reference = reported(command, name, std::move(found));
  if (!reference) return std::nullopt;
  const auto [known, added] = by_path_.try_emplace(reference.source(), static_cast<Model>(models_.size()));
  if (added) models_.push_back(std::move(reference));
  return known->second;
}

Reference Catalog::texture(const Command& command, std::string_view folder, std::string_view name, Parameters hints) {
  if (name.empty()) return reported(command, name, Error{Status::not_found});
  const Request request{locate(folder, name), "texture", std::move(hints), {}, {}, false, true};
  return reported(command, name, host_.register_content(request));
}

Reference Catalog::sound(const Command& command, std::string_view folder, std::string_view name) {
  if (name.empty()) return reported(command, name, Error{Status::not_found});
  std::string path = locate(folder, name);
  if (has_no_extension(path)) {
    const auto entry = host_.find(path);
    if (!entry || entry->is_folder()) path = locate(folder, std::string(name) + ".wav");
  }
  return reported(command, name, host_.register_content({path, "sound"}));
}

Model Catalog::add(const Content& content, std::string_view source) {
  models_.push_back(*make_reference(host_, content, source));
  return static_cast<Model>(models_.size() - 1);
}

std::optional<Object> Catalog::load(Model model) {
  const auto [known, added] = loaded_.try_emplace(model);
  if (added) {
    const auto object = host_.resolve<Object>(models_[model]);
    if (object.status() == Status::cancelled) throw Failure(object.error());
    if (object) known->second = *rest_pose(host_, *object);
  }
  return known->second;
}

Result<Model> Catalog::stretched(Model model, double near, double far) {
  const std::tuple key{model, static_cast<float>(near), static_cast<float>(far)};
  if (const auto known = stretched_.find(key); known != stretched_.end()) return known->second;
  const auto object = load(model);
  const Mesh mesh = object ? object->mesh() : Mesh();
  stretched_vertices_ += mesh.positions().size();
  const auto room = host_.check_limit(Limit::vertices, stretched_vertices_, "vertices of stretched objects");
  if (!room) return room.error();
  std::vector<Vec3f> points(mesh.positions().begin(), mesh.positions().end());
  if (points.size() < 4) return stretched_[key] = model;

  const auto reach = [&](std::size_t moved, double width, std::size_t opposite) {
    points[moved].x = static_cast<float>(width - points[opposite].x);
  };
  reach(0, near, 3);
  reach(1, far, 2);
  if (points.size() >= 8) {
    reach(4, near, 7);
    reach(5, far, 6);
  }
  const std::string source(models_[model].source());
  return stretched_[key] = add(*with_mesh(host_, *object, *with_positions(host_, mesh, points)), source);
}

}  // namespace bve_route
