// Joining all the places.
#pragma once

#include "network.hpp"

namespace wayside::routes {

/// A place that cannot be reached is a finding. Throws Failure if no two can be joined, or on cancellation.
Plan plan_routes(v1::IHost& host, const Heightfield& terrain, const Settings& settings);

}  // namespace wayside::routes
