// Cars and consists.
#include <wayside/train.hpp>

#include "section.hpp"

namespace wayside::json {

namespace {

void summarize_car(v1::IHost& /*host*/, const Content& content, Json& summary) {
  const Car car(content);
  summary["length"] = car.length();
  summary["mass"] = car.mass();
  summary["motor"] = car.motor();
}

void summarize_consist(v1::IHost& /*host*/, const Content& content, Json& summary) {
  summary["cars"] = Consist(content).car_count();
}

void list_consist(v1::IHost& host, const Content& content, Json& report) {
  Json& list = report["cars"] = Json::array();
  for (const Car& car : Consist(content).cars()) summarize_car(host, car, list.emplace_back());
}

}  // namespace

std::vector<Section> train_sections() {
  return {{Car::type_name, summarize_car}, {Consist::type_name, summarize_consist, list_consist}};
}

}  // namespace wayside::json
