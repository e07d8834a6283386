#include "section.hpp"

namespace wayside::json {

std::vector<Section> train_sections() { return {}; }

}  // namespace wayside::json
