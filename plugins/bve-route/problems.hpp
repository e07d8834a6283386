// The names under which this plugin reports problems.
#pragma once

#include <wayside/sdk/bve/problems.hpp>

namespace bve_route {

using namespace wayside;
using sdk::bve::explain;
using sdk::bve::Place;
using sdk::bve::Problems;

}  // namespace bve_route
