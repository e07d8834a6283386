// The files that a route names, registered with the host, and the models that are made from them.
#pragma once

#include <map>
#include <unordered_map>

#include <wayside/object.hpp>

#include "command.hpp"
#include "folders.hpp"

namespace bve_route {

/// Something to place: its number in the catalog.
using Model = std::uint32_t;

/// A file that is missing is reported against the command that names it, and gives nothing.
class Catalog {
 public:
  Catalog(v1::IHost& host, const Folders& folders, const Parameters& request);

  // These follow the route's options, unless the user has set their parameters.
  void suggest_compatibility(bool on);
  void suggest_nearest_keys(bool nearest);
  /// Whether openBVE's compatibility option is on, by the user's word or else the route's.
  [[nodiscard]] bool compatible() const { return object_request_.parameters.boolean("compatibility", true); }
  /// The hints for a picture of the route's own in which a colour is clear.
  [[nodiscard]] Parameters color_key(std::string_view picture, double red, double green, double blue) const;

  std::optional<Model> object(const Command& command, std::string_view name);
  /// Tries each extension, in order.
  std::optional<Model> object(const Command& command, std::string_view name,
                              std::span<const std::string_view> extensions);
  Reference texture(const Command& command, std::string_view folder, std::string_view name, Parameters hints = {});
  /// A name with no extension may stand for a `.wav` file.
  Reference sound(const Command& command, std::string_view folder, std::string_view name);

  /// Adds content made in memory.
  Model add(const Content& content, std::string_view source = {});
  /// The model that `make()` gave the first time that `key` was asked for.
  template <class Make>
  Model built_in(const std::string& key, Make&& make) {
    if (const auto known = built_in_.find(key); known != built_in_.end()) return known->second;
    return built_in_[key] = add(make());
  }
  /// A platform or a strip of ground, widened to `near` metres at the start of its block and `far` at the end. Fails
  /// once all such copies together pass `limits.vertices`.
  Result<Model> stretched(Model model, double near, double far);
  /// The model, loaded and still. Nothing if that fails, which is left for whoever loads it next to report.
  std::optional<Object> load(Model model);

  [[nodiscard]] std::size_t size() const { return models_.size(); }
  const Reference& operator[](Model model) const { return models_[model]; }

 private:
  Reference reported(const Command& command, std::string_view name, Result<Reference> reference);
  /// The path of a name. If that is missing, and a well-known add-on has its files elsewhere, the path there.
  std::string locate(std::string_view folder, std::string_view name);

  v1::IHost& host_;
  const Folders& folders_;
  Parameters users_hints_;
  Request object_request_;
  std::vector<Reference> models_;
  std::unordered_map<std::string_view, Model> by_path_;
  std::map<std::string, Model> built_in_;
  std::map<std::tuple<Model, float, float>, Model> stretched_;
  std::map<Model, std::optional<Object>> loaded_;
  std::uint64_t stretched_vertices_ = 0;
};

}  // namespace bve_route
