// The findings that take a look at the finished graph and layout.
#pragma once

#include "layout.hpp"

namespace wayside::sage {

struct LintSettings {
  double near_miss = 0;        ///< A loose end up to this far from another node is reported.
  std::size_t max_pieces = 0;  ///< That the game can draw.
  bool is_generals = false;    ///< Limits are known only for Generals and Zero Hour.
};

void lint(v1::IHost& host, const Layout& layout, const TemplateSet& definitions, const LintSettings& settings,
          Findings& findings);

}  // namespace wayside::sage
