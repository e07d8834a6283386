// Finding the routes in an add-on.
#pragma once

#include <wayside/ihost.hpp>

namespace bve_add_on {

/// The paths of the CSV routes, RW routes and BVE5 scenarios under a folder or an archive, sorted, and without those
/// that another includes. Throws Failure if the call is cancelled.
std::vector<std::string> find_routes(wayside::v1::IHost& host, const std::string& top);

}  // namespace bve_add_on
