// Following every lazy reference under some content.
#pragma once

#include <wayside/host.hpp>

namespace wayside::cli {

/// Loads each distinct one, textures and sounds too, and those that they hold in turn.
void resolve_all(Host& host, const Content& content, const CallOptions& call,
                 const std::function<void(const Reference&, const Outcome<Content>&)>& visit);

}  // namespace wayside::cli
