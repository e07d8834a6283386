// From a plan to content: one car, or the consist.
#pragma once

#include "plan.hpp"

namespace bve_train {

/// `train_dat` is the resolved path. `parameters` are passed on as hints.
struct Train {
  std::string train_dat;
  wayside::Parameters parameters;
  Plan plan;
};

/// Registers the car's objects. One with no exterior gets a plain body of its size.
wayside::Result<wayside::Car> build_car(IHost& host, const Train& train, const CarPlan& plan);

/// Asks the host for each car, so that another car loader can take over.
wayside::Result<wayside::Consist> build_consist(IHost& host, const Train& train);

}  // namespace bve_train
