// A train's sounds, from sound.cfg or from the names of its files.
#pragma once

#include <wayside/driving.hpp>
#include <wayside/ihost.hpp>

namespace bve_train {

/// `folder` ends in a separator. `sound_cfg` is that file's path, or empty if the train has none.
wayside::Result<wayside::TrainSounds> load_sounds(wayside::v1::IHost& host, const std::string& folder,
                                                  const std::string& sound_cfg, std::string_view encoding);

}  // namespace bve_train
