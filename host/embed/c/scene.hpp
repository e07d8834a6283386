// What the scene's C functions share with others.
#pragma once

#include <wayside/scene.hpp>

#include "embed/c/boundary.hpp"
#include "embed/c/settings.hpp"

namespace wayside::c_api {

/// In an answer, where there is no point to give.
constexpr double no_number = std::numeric_limits<double>::quiet_NaN();
constexpr Vec3d nowhere{no_number, no_number, no_number};

// Each of these throws Failure.
Ray read_ray(const wayside_ray& ray);
SceneSettings take_scene_settings(Settings& settings);

}  // namespace wayside::c_api
