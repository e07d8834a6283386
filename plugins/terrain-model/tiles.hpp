// The session that meshes any rectangle of a heightfield at any level of detail, for streaming.
#pragma once

#include <wayside/heightfield.hpp>
#include <wayside/iplugin.hpp>

namespace wayside::terrain_model {

std::unique_ptr<v1::ISession> open_tiles(Heightfield ground);

}  // namespace wayside::terrain_model
