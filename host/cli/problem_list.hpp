// The problems that `check` lists: choosing them by code, printing them and counting them.
#pragma once

#include <map>

#include "cli/options.hpp"

namespace wayside::cli {

/// The values of --only and --ignore. Each is a code or a plugin's id, or several with commas between them.
struct CodeFilter {
  Texts only;
  Texts ignored;
};

/// A file that many others use has its problems listed once.
class ProblemList {
 public:
  /// Throws WrongUsage for an empty code.
  ProblemList(const Options& options, const CodeFilter& filter);

  /// The reason why a file gave no result is listed whatever the filter says.
  void add(Account account);
  [[nodiscard]] int status() const { return by_severity_[0] > 0 ? exit_no_result : exit_done; }
  /// Such as "0 errors, 1 warning, 3 notes; 2 more left out".
  [[nodiscard]] std::string totals() const;
  /// Such as "by code: 3 mitre, 1 image". Empty if nothing was listed.
  [[nodiscard]] std::string totals_by_code() const;
  /// A message for each code of --only that no problem had, since a misspelt one would pass for a clean result.
  [[nodiscard]] Texts unmatched() const;

 private:
  [[nodiscard]] bool is_wanted(const Diagnostic& problem) const;
  void count(const Diagnostic& problem, const Account& account, bool wanted);

  const Options& options_;
  std::set<std::string> only_;
  std::set<std::string> ignored_;
  std::set<std::string> seen_;
  std::set<std::string> names_seen_;  // The codes and plugins of all problems, wanted or not.
  std::array<std::size_t, 3> by_severity_{};
  std::map<std::string, std::size_t> by_code_;
  std::size_t left_out_ = 0;
};

/// Such as "1 file" and "2 files".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace wayside::cli
