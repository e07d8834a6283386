// Finding Python, for the plugins that are scripts.
#pragma once

#include <wayside/host/scripts.hpp>

namespace wayside::host {

/// The interpreters to try, in order: the one that was chosen, or else each on the PATH.
Result<Texts> find_pythons(const HostOptions& options);

}  // namespace wayside::host
