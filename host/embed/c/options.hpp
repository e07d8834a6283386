// From the C API's options to those of a Host.
#pragma once

#include "embed/c/boundary.hpp"

namespace wayside::c_api {

// Each of these throws Failure.

HostOptions read_host_options(const wayside_host_options* given);
/// What `settings` give, or else the user's.
Configuration read_configuration(const wayside_content* settings);

}  // namespace wayside::c_api
