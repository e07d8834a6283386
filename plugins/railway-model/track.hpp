// Plain track along every rail of a railway.
#pragma once

#include <wayside/ihost.hpp>
#include <wayside/railway.hpp>

namespace wayside::railway_model {

/// Throws Failure if it would be over a limit, or is cancelled.
std::vector<Placement> lay_track(v1::IHost& host, const Railway& railway);

}  // namespace wayside::railway_model
