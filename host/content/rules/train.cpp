#include "content/rules.hpp"

namespace wayside::host {

std::vector<Rule> train_rules() { return {}; }

}  // namespace wayside::host
