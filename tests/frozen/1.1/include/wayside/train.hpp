// Trains: a car, and a consist of cars. Both hold placements, so `traverse` gives them assembled.
#pragma once

#include <wayside/placement.hpp>

namespace wayside {

/// In metres ahead of a centre. The rear one is the smaller.
struct Axles {
  using Scalar = double;
  double rear = 0;
  double front = 0;
  friend constexpr bool operator==(const Axles&, const Axles&) = default;
};

/// The bogie under one end of a car.
struct Bogie {
  Reference object{};     ///< May be empty.
  bool reversed = false;  ///< The object is turned half round.
  Axles axles{};          ///< From the bogie's centre. Both 0 if it has no wheelbase.
};

/// A car's origin is at its centre, at rail-top height, and it faces -Z. Lengths are in metres.
struct CarData {
  double length = 0;  ///< Above 0, as are the width, the height and the mass.
  double width = 0;
  double height = 0;
  double mass = 0;  ///< Empty, in kilograms.
  double center_of_mass_height = 0;
  double exposed_area = 0;    ///< The front's, in square metres, when it leads.
  double sheltered_area = 0;  ///< The same behind another car.
  bool motor = false;
  Axles axles{};                       ///< Where the body rests on the track, and where the bogies stand.
  Reference exterior{};                ///< May be empty.
  bool reversed = false;               ///< The exterior is turned half round. `axles` allows for that already.
  bool stand_in = false;               ///< The exterior is a built-in model, for want of the train's own.
  bool sways_on_loading = false;       ///< It rocks as passengers board.
  bool visible_from_interior = false;  ///< The exterior is drawn from the cab too.
  Bogie front_bogie{};
  Bogie rear_bogie{};
};

/// One railway vehicle. Its origin is at its centre, at rail-top height, and it faces -Z.
class Car : public View {
 public:
  static constexpr std::string_view type_name = "car";
  using View::View;

  [[nodiscard]] double length() const { return value<double>("length"); }
  [[nodiscard]] double mass() const { return value<double>("mass"); }
  [[nodiscard]] bool motor() const { return value<bool>("motor"); }
  /// All of it, as a value to change and make another car with.
  [[nodiscard]] CarData data() const {
    const auto bogie = [&](const std::string& name) {
      return Bogie{child<Reference>(name), value<bool>(name + ".reversed"), value<Axles>(name + ".axles")};
    };
    return {length(),
            value<double>("width"),
            value<double>("height"),
            mass(),
            value<double>("center_of_mass_height"),
            value<double>("exposed_area"),
            value<double>("sheltered_area"),
            motor(),
            value<Axles>("axles"),
            child<Reference>("exterior"),
            value<bool>("reversed"),
            value<bool>("stand_in"),
            value<bool>("sways_on_loading"),
            value<bool>("visible_from_interior"),
            bogie("front_bogie"),
            bogie("rear_bogie")};
  }
};

/// Places the exterior, and the bogies at the axles.
inline Result<Car> make_car(Store& store, const CarData& data) {
  Builder builder(store, Car::type_name);
  builder.value("length", data.length).value("width", data.width).value("height", data.height);
  builder.value("mass", data.mass).value("center_of_mass_height", data.center_of_mass_height);
  builder.value("exposed_area", data.exposed_area).value("sheltered_area", data.sheltered_area);
  builder.value("motor", data.motor).value("axles", data.axles).add("exterior", data.exterior);
  builder.value("reversed", data.reversed).value("stand_in", data.stand_in);
  builder.value("sways_on_loading", data.sways_on_loading).value("visible_from_interior", data.visible_from_interior);

  std::vector<Placement> placements;
  const auto place = [&](const Reference& object, bool reversed, double ahead, Role role) {
    const double facing = reversed ? -1 : 1;
    if (object)
      placements.push_back({object, {{facing, 0, 0}, {0, 1, 0}, {0, 0, facing}, {0, 0, 0 - ahead}}, {}, role});
  };
  const auto add_bogie = [&](const std::string& name, const Bogie& bogie, double ahead) {
    builder.add(name, bogie.object).value(name + ".reversed", bogie.reversed).value(name + ".axles", bogie.axles);
    place(bogie.object, bogie.reversed, ahead, Role::scenery);
  };
  place(data.exterior, data.reversed, 0, data.stand_in ? Role::stock : Role::scenery);
  add_bogie("front_bogie", data.front_bogie, data.axles.front);
  add_bogie("rear_bogie", data.rear_bogie, data.axles.rear);
  return set_placements(builder, placements).seal<Car>();
}

/// What joins a car to the next.
struct Coupler {
  static constexpr std::string_view type_name = "coupler";
  double min_gap = 0;  ///< In metres between the cars' ends.
  double max_gap = 0;
  Reference object{};  ///< Stands in the middle of the gap. May be empty.
};

/// A consist that can still be changed. make_consist seals it.
struct ConsistData {
  std::vector<Car> cars{};          ///< From the front. At least one.
  std::vector<Coupler> couplers{};  ///< One fewer.
  std::uint32_t driver_car = 0;
  Vec3d driver_eye{};  ///< In that car's space.
};

/// It stands on straight track with the front of its first car at the origin, facing -Z, and each gap midway.
class Consist : public View {
 public:
  static constexpr std::string_view type_name = "consist";
  using View::View;

  [[nodiscard]] std::size_t car_count() const { return children("car").size(); }
  [[nodiscard]] std::vector<Car> cars() const { return child_list<Car>("car"); }
  [[nodiscard]] std::vector<Coupler> couplers() const {
    std::vector<Coupler> list;
    for (const Content& each : child_list("coupler")) {
      list.push_back({each.value<double>("min_gap"), each.value<double>("max_gap"), each.child<Reference>("object")});
    }
    return list;
  }
  [[nodiscard]] std::uint32_t driver_car() const { return value<std::uint32_t>("driver_car"); }
  [[nodiscard]] Vec3d driver_eye() const { return value<Vec3d>("driver_eye"); }
  /// Placement i is car i. The couplers' objects follow.
  [[nodiscard]] Placements placements() const { return Placements(*this); }
};

inline Result<Consist> make_consist(Store& store, const ConsistData& data) {
  Builder builder(store, Consist::type_name);
  builder.value("driver_car", data.driver_car).value("driver_eye", data.driver_eye);
  for (const Coupler& coupler : data.couplers) {
    Builder record(store, Coupler::type_name);
    auto sealed =
        record.value("min_gap", coupler.min_gap).value("max_gap", coupler.max_gap).add("object", coupler.object).seal();
    if (!sealed) return sealed.error();
    builder.add("coupler", *std::move(sealed));
  }
  std::vector<Placement> placements;
  std::vector<Placement> between;
  double behind = 0;
  for (std::size_t i = 0; i < data.cars.size(); ++i) {
    const Car& car = data.cars[i];
    const auto reference = make_reference(store, car);
    if (!reference) return reference.error();
    builder.add("car", car);
    placements.push_back({*reference, Transform::translation({0, 0, behind + car.length() / 2})});
    behind += car.length();
    if (i >= data.couplers.size()) continue;
    const Coupler& coupler = data.couplers[i];
    const double gap = (coupler.min_gap + coupler.max_gap) / 2;
    if (coupler.object) between.push_back({coupler.object, Transform::translation({0, 0, behind + gap / 2})});
    behind += gap;
  }
  placements.insert(placements.end(), between.begin(), between.end());
  return set_placements(builder, placements).seal<Consist>();
}

}  // namespace wayside
