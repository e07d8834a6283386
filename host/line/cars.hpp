// Standing a train's cars and bogies on a rail.
#pragma once

#include <wayside/line.hpp>

#include "line/rail_path.hpp"

namespace wayside::line {

/// `front` is the track position of the front of the train.
void place_cars(const RailPath& path, double front, Facing facing, const Consist& train, std::vector<CarPose>& poses);

}  // namespace wayside::line
