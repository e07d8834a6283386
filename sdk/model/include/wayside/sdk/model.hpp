// What the loaders of model formats share: making one object of a scene's meshes, and finding its textures.
#pragma once

#include <map>

#include <wayside/ihost.hpp>
#include <wayside/object.hpp>

namespace wayside::sdk {

/// Ends the load.
[[noreturn]] void fail(std::string cause, Location place = {});

/// With each channel from 0 to 1.
Color bounded_color(double red, double green, double blue, double alpha = 1);

/// Makes a surface give off `light`. Wayside multiplies emissive light by the surface's colour, so that is divided out,
/// and a colour that is darker than the light is raised to it.
void set_emission(Material& material, const Color& light);

/// Each function throws Failure.
class ModelBuilder {
 public:
  explicit ModelBuilder(v1::IHost& host) : host_(host) {}

  /// Gives its number, for the surfaces of meshes.
  std::uint32_t add_material(Material material);
  /// Fails if the object would pass its limits with so many more.
  void check_room(std::uint64_t vertices, std::uint64_t triangles, const Location& place = {}) const;
  /// Appends the vertices in their order. Fronts stay outside under a transform that mirrors.
  void place(const MeshData& part, const Transform& transform);
  Result<Object> finish();

 private:
  v1::IHost& host_;
  MeshData mesh_;
  std::vector<Material> materials_;
};

/// The path of a file that a model names. The name may be a URI, or the path that the file had on its author's machine,
/// with the file now beside the model. If there is no such file, it is `name` itself.
std::string locate_companion(v1::IHost& host, std::string_view name);

/// A texture that cannot be had is reported once, and its reference is empty.
class ModelTextures {
 public:
  /// `parameters` are hints for loading the files.
  ModelTextures(v1::IHost& host, std::string model, Parameters parameters = {})
      : host_(host), model_(std::move(model)), parameters_(std::move(parameters)) {}

  Reference file(const std::string& name);
  /// Decodes an image file that the model holds. Its source is `MODEL#number`.
  Reference embedded(int number, std::string_view bytes, std::string_view extension);

 private:
  Reference keep(const std::string& name, const Result<Reference>& reference);

  v1::IHost& host_;
  std::string model_;
  Parameters parameters_;
  std::map<std::string, Reference> known_;
  std::uint64_t embedded_bytes_ = 0;
};

}  // namespace wayside::sdk
