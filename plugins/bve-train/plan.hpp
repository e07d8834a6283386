// A train as train.dat and extensions.cfg lay it out, before any object is looked for.
#pragma once

#include <wayside/ihost.hpp>
#include <wayside/train.hpp>

namespace bve_train {

using wayside::v1::IHost;

/// An object as a line of extensions.cfg names it.
struct ObjectName {
  std::string name;  ///< Empty for none.
  wayside::Location at;
};

struct BogiePlan {
  ObjectName object;
  wayside::Axles axles;
  bool reversed = false;
};

struct CarPlan {
  wayside::CarData data;  ///< But for its axles, exterior and bogies.
  ObjectName exterior;
  std::optional<wayside::Axles> axles;  ///< As written: not yet reversed.
  std::array<BogiePlan, 2> bogies;      ///< Front, then rear.
};

struct CouplerPlan {
  double min_gap = 0.27;
  double max_gap = 0.33;
  ObjectName object;
};

struct Plan {
  std::vector<CarPlan> cars;
  std::vector<CouplerPlan> couplers;
  std::uint32_t driver_car = 0;
  wayside::Vec3d driver_eye;  ///< In that car's space.
};

/// No length, mass or area in a train comes near this, and sums of such numbers still fit a float.
inline constexpr double largest_number = 1e9;

/// With `only_car`, what concerns other cars is neither read nor reported.
void apply_extensions_cfg(IHost& host, const std::string& path, std::string_view text, Plan& plan,
                          std::optional<std::size_t> only_car, bool compatibility);

}  // namespace bve_train
