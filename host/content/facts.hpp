// What `describe` says of content that had to be loaded.
#pragma once

#include <wayside/parameters.hpp>

namespace wayside::host {

Parameters facts_of(const Content& content);

}  // namespace wayside::host
