// What the sections of train.dat mean.
#pragma once

#include <wayside/driving.hpp>

#include "values.hpp"

namespace bve_train {

/// #CAR and #CAB. Fails only if the train has no cars, or far too many.
wayside::Result<Plan> read_cars(const TrainDat& file);
/// #ACCELERATION, for a train with that many power notches.
std::vector<wayside::AccelerationCurve> read_acceleration(const TrainDat& file, std::uint32_t notches);
/// The four #MOTOR sections, but for those that are empty.
std::vector<wayside::MotorTable> read_motor_tables(const TrainDat& file);
/// The acceleration, and all other sections.
wayside::TrainControls read_controls(const TrainDat& file);

/// Files give speeds in km/h, and accelerations in km/h a second.
inline constexpr double kmh = 1 / 3.6;

}  // namespace bve_train
