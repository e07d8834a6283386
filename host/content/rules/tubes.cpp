#include "content/rules.hpp"

namespace wayside::host {

std::vector<Rule> tubes_rules() { return {}; }

}  // namespace wayside::host
