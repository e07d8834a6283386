// What a stream hands over, as records. They hold copies, so they stay valid after the next update.
#pragma once

#include <wayside/stream.hpp>

namespace wayside::c_api {

/// Throws Failure.
Content seal_changes(const StreamChanges& changes, const StreamStatistics& statistics);

}  // namespace wayside::c_api
