#include "content/rules.hpp"

namespace wayside::host {

std::vector<Rule> terrain_rules() { return {}; }

}  // namespace wayside::host
