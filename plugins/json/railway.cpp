#include "section.hpp"

namespace wayside::json {

std::vector<Section> railway_sections() { return {}; }

}  // namespace wayside::json
