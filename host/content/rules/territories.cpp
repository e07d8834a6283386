#include "content/rules.hpp"

namespace wayside::host {

std::vector<Rule> territories_rules() { return {}; }

}  // namespace wayside::host
