#include "content/rules.hpp"

namespace wayside::host {

std::vector<Rule> animation_rules() { return {}; }

}  // namespace wayside::host
