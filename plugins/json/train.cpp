// Cars and consists.
#include <wayside/train.hpp>

#include "section.hpp"

namespace wayside::json {

namespace {

Json facts(const Car& car) { return {{"length", car.length()}, {"mass", car.mass()}, {"motor", car.motor()}}; }

void summarize_car(v1::IHost& /*host*/, const Content& content, Json& summary) { summary = facts(Car(content)); }

void summarize_consist(v1::IHost& /*host*/, const Content& content, Json& summary) {
  summary["cars"] = Consist(content).car_count();
}

void list_consist(const Content& content, Lists& lists) {
  lists.open("cars");
  for (const Car& car : Consist(content).cars()) lists.add(facts(car));
  lists.open("driver_eye");
  for (const Json& coordinate : point(Consist(content).driver_eye())) lists.add(coordinate);
}

}  // namespace

std::vector<Section> train_sections() {
  return {{Car::type_name, summarize_car}, {Consist::type_name, summarize_consist, list_consist}};
}

}  // namespace wayside::json
