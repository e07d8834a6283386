// The one way to make a Report.
#pragma once

#include "dispatch/answer.hpp"

namespace wayside::host {

struct Reporter {
  static Report report(AnswerPtr answer, std::string_view name) { return {std::move(answer), std::string(name)}; }
};

}  // namespace wayside::host
