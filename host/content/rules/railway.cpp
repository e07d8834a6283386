#include "content/rules.hpp"

namespace wayside::host {

std::vector<Rule> railway_rules() { return {}; }

}  // namespace wayside::host
