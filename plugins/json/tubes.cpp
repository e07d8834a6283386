#include "section.hpp"

namespace wayside::json {

std::vector<Section> tubes_sections() { return {}; }

}  // namespace wayside::json
