#include "rolling_stock.hpp"

#include <wayside/object.hpp>
#include <wayside/sdk/bve_settings.hpp>
#include <wayside/sdk/geometry.hpp>

namespace bve_train {
namespace {

namespace sdk = wayside::sdk;
using wayside::Axles;
using wayside::Reference;

Reference register_object(IHost& host, const Train& train, const ObjectName& object) {
  if (object.name.empty()) return {};
  const std::string path = sdk::bve::path_in(host, wayside::folder_of(train.train_dat), object.name);
  return sdk::bve::register_named(host, {.source = path, .kind = "object", .parameters = train.parameters}, object.name,
                                  object.at);
}

/// A grey body with a band of windows, on a dark block at each axle. `axles` is as the exterior sees them.
Reference stand_in_exterior(IHost& host, const wayside::CarData& car, Axles axles) {
  constexpr std::uint32_t grey = 0;
  constexpr std::uint32_t dark = 1;
  const double x = car.width / 2;
  const double z = car.length / 2;
  wayside::MeshData mesh;
  const auto add_band = [&](double from, double to, std::uint32_t material) {
    sdk::append(mesh, *sdk::box({{-x, from * car.height, -z}, {x, to * car.height, z}}), material);
  };
  add_band(0.25, 0.55, grey);
  add_band(0.8, 1, grey);
  add_band(0.55, 0.8, dark);
  const wayside::MeshData block = *sdk::box({{-0.8 * x, 0, -0.12 * z}, {0.8 * x, 0.25 * car.height, 0.12 * z}});
  for (const double ahead : {axles.front, axles.rear}) {
    sdk::append(mesh, block, dark, wayside::Transform::translation({0, 0, -ahead}));
  }
  const std::array materials{wayside::Material{.name = "body", .color = {0.72F, 0.74F, 0.76F}},
                             wayside::Material{.name = "windows and bogies", .color = {0.16F, 0.18F, 0.2F}}};
  return *make_reference(host, *make_object(host, mesh, materials));
}

Axles turned(Axles axles, bool reversed) { return reversed ? Axles{-axles.front, -axles.rear} : axles; }

}  // namespace

wayside::Result<wayside::Car> build_car(IHost& host, const Train& train, const CarPlan& plan) {
  const auto bogie = [&](const BogiePlan& each) {
    return wayside::Bogie{register_object(host, train, each.object), each.reversed, turned(each.axles, each.reversed)};
  };
  wayside::CarData car = plan.data;
  const Axles axles = plan.axles.value_or(Axles{-0.4 * car.length, 0.4 * car.length});
  car.axles = turned(axles, car.reversed);
  car.exterior = register_object(host, train, plan.exterior);
  car.stand_in = !car.exterior;
  if (car.stand_in) car.exterior = stand_in_exterior(host, car, axles);
  car.front_bogie = bogie(plan.bogies[0]);
  car.rear_bogie = bogie(plan.bogies[1]);
  return make_car(host, car);
}

wayside::Result<wayside::Consist> build_consist(IHost& host, const Train& train) {
  const Plan& plan = train.plan;
  wayside::ConsistData consist{.driver_car = plan.driver_car, .driver_eye = plan.driver_eye};
  for (std::size_t number = 0; number < plan.cars.size(); ++number) {
    host.progress(static_cast<double>(number) / static_cast<double>(plan.cars.size()), "cars").value();
    wayside::Request request{.source = train.train_dat, .parameters = train.parameters, .hints = true};
    request.parameters.set("car", number);
    consist.cars.push_back(*host.load<wayside::Car>(request));
  }
  for (const CouplerPlan& coupler : plan.couplers) {
    consist.couplers.push_back({coupler.min_gap, coupler.max_gap, register_object(host, train, coupler.object)});
  }
  return make_consist(host, consist);
}

}  // namespace bve_train
