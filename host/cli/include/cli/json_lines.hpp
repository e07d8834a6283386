// What the commands print with --json. nlohmann-json stays behind this header.
#pragma once

#include "cli/options.hpp"

namespace wayside::cli {

/// What `pack`, `install` or `remove` did.
struct Receipt {
  std::string file{};  ///< The package, as the user spelt it.
  bool ok = false;
  std::string plugin{};
  std::string version{};  ///< The one in the package.
  std::string folder{};
  Texts removed{};  ///< The versions that were taken out of the user's plugin folder.
  std::vector<Diagnostic> diagnostics{};
};

void print_json(const Receipt& receipt);
/// `file`, `ok`, `plugin` and `diagnostics`, the error last among them.
void print_json(const Account& account);
/// `problem` says why the plugin cannot be used. It is empty if it can.
void print_json(const PluginInfo& plugin, const std::string& problem);
void print_json_texts(const std::vector<std::pair<std::string, std::string>>& items);
void print_json(const Trace& trace, const Account& account);

/// The `summary` of an exported report, as each key with its value in JSON.
std::vector<std::pair<std::string, std::string>> summary_items(std::string_view report);

}  // namespace wayside::cli
