#include "section.hpp"

namespace wayside::json {

std::vector<Section> territories_sections() { return {}; }

}  // namespace wayside::json
