#include "section.hpp"

namespace wayside::json {

std::vector<Section> terrain_sections() { return {}; }

}  // namespace wayside::json
