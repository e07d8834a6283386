// What a route declares for its Track commands to use.
#pragma once

#include <wayside/railway.hpp>

#include "catalog.hpp"

namespace bve_route {

/// Each kind of structure has indices of its own.
enum class Structure : std::uint32_t {
  rail,
  ground,
  free_object,
  beacon,
  weather,
  wall_left,
  wall_right,
  dike_left,
  dike_right,
  form_left,
  form_right,
  roof_left,
  roof_right,
  // These are stretched.
  form_center_left,
  form_center_right,
  roof_center_left,
  roof_center_right,
  crack_left,
  crack_right,
};

inline constexpr std::array<std::string_view, 19> structure_names{
    "Structure.Rail",   "Structure.Ground", "Structure.FreeObj", "Structure.Beacon", "Structure.Weather",
    "Structure.WallL",  "Structure.WallR",  "Structure.DikeL",   "Structure.DikeR",  "Structure.FormL",
    "Structure.FormR",  "Structure.RoofL",  "Structure.RoofR",   "Structure.FormCL", "Structure.FormCR",
    "Structure.RoofCL", "Structure.RoofCR", "Structure.CrackL",  "Structure.CrackR"};

/// Such as "Structure.Rail(3) is not declared".
inline std::string undeclared(std::string_view name, std::uint32_t index) {
  return std::string(name) + "(" + std::to_string(index) + ") is not declared";
}
inline std::string undeclared(Structure kind, std::uint32_t index) {
  return undeclared(structure_names[static_cast<std::size_t>(kind)], index);
}

/// The right-hand twin of a left-hand structure, if `right` is set.
constexpr Structure on_side(Structure left, bool right) {
  return static_cast<Structure>(static_cast<std::uint32_t>(left) + (right ? 1 : 0));
}

/// Indices that take turns, block by block. Never empty.
using Cycle = std::vector<std::uint32_t>;

/// A signal's object, and perhaps that of its glow.
struct SignalFiles {
  Model head = 0;
  std::optional<Model> glow;
  bool textured = false;       ///< The pictures named after it give its aspects. Otherwise it animates itself.
  std::optional<Model> built;  ///< Once it has been placed.
  Place place;
};

struct Declarations {
  bool sections_by_value = false;
  bool signed_cant = false;
  bool fog_between_commands = false;
  double first_heading = 0;  ///< In radians, clockwise from +z.
  double ground_depth = 0;   ///< In metres: how far the ground is below the height that the route gives it.
  std::string train_folder;
  std::string loading_screen;                     ///< A path.
  std::optional<std::uint32_t> first_background;  ///< The index that was declared first.

  std::map<std::pair<std::uint32_t, std::uint32_t>, Model> poles;  ///< By extra rails and index.
  std::map<std::uint32_t, double> aspect_speeds;
  std::map<std::uint32_t, Cycle> ground_cycles;
  std::map<std::uint32_t, Cycle> rail_cycles;
  std::map<std::uint32_t, SignalFiles> signals;
  std::map<std::uint32_t, Background> backgrounds;
  std::map<std::uint32_t, std::uint32_t> run_sounds;  ///< By rail type.
  std::map<std::uint32_t, std::uint32_t> flange_sounds;
  std::map<std::uint32_t, Reference> day_timetables;
  std::map<std::uint32_t, Reference> night_timetables;
  std::array<std::unordered_map<std::uint32_t, Model>, structure_names.size()> structures;

  [[nodiscard]] std::optional<Model> find(Structure kind, std::uint32_t index) const {
    const auto& of_kind = structures[static_cast<std::size_t>(kind)];
    const auto found = of_kind.find(index);
    return found == of_kind.end() ? std::nullopt : std::optional(found->second);
  }
};

}  // namespace bve_route
