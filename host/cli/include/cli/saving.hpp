// Writing a result without losing a file that it was made from.
#pragma once

#include "cli/options.hpp"

namespace wayside::cli {

struct Origin {
  const Report& report;  ///< Of the request that gave the content.
  Texts other_files{};   ///< Any that it was made from, besides those that the report and the export name.
  /// If not empty, the report's own source may be replaced by an output that loads as this kind.
  std::string_view kind{};
};

/// Exports and writes, and adds what happens to `account`. Gives whether that succeeded.
bool save(Host& host, const Request& request, const Origin& origin, const CallOptions& call, Account& account);

}  // namespace wayside::cli
