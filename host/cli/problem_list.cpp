#include "problem_list.hpp"

#include <wayside/notation/codes.hpp>
#include <wayside/spelling.hpp>

#include "cli/json_lines.hpp"
#include "cli/terminal.hpp"
#include "platform/message.hpp"

namespace wayside::cli {

namespace {

std::set<std::string> split_codes(const std::string& option, const Texts& values) {
  std::set<std::string> codes;
  for (const std::string& value : values) {
    for (std::size_t start = 0, end = 0; start <= value.size(); start = end + 1) {
      end = std::min(value.find(',', start), value.size());
      const std::string code = value.substr(start, end - start);
      if (code.empty() || code.find(' ') != std::string::npos) {
        throw WrongUsage(host::concat(option, " takes codes with only commas between them, not '", value, "'"));
      }
      codes.insert(code);
    }
  }
  return codes;
}

std::string reporter_of(const Diagnostic& problem) { return problem.plugin.empty() ? "wayside" : problem.plugin; }

std::string code_or_reporter(const Diagnostic& problem) {
  const std::string_view code = code_of(problem.message);
  return code.empty() ? reporter_of(problem) : std::string(code);
}

}  // namespace

std::string counted(std::size_t count, std::string_view noun) {
  return host::concat(count, " ", noun, count == 1 ? "" : "s");
}

ProblemList::ProblemList(const Options& options, const CodeFilter& filter)
    : options_(options), only_(split_codes("--only", filter.only)), ignored_(split_codes("--ignore", filter.ignored)) {}

bool ProblemList::is_wanted(const Diagnostic& problem) const {
  const auto is_among = [&](const std::set<std::string>& names) {
    return names.contains(code_or_reporter(problem)) || names.contains(reporter_of(problem));
  };
  return (only_.empty() || is_among(only_)) && !is_among(ignored_);
}

void ProblemList::add(Account account) {
  for (const Diagnostic& problem : account.diagnostics) count(problem, account, is_wanted(problem));
  if (account.error) count(account.error->diagnostic(), account, true);
  if (!options_.json) return;
  std::erase_if(account.diagnostics, [&](const Diagnostic& problem) { return !is_wanted(problem); });
  print_json(account);
}

void ProblemList::count(const Diagnostic& problem, const Account& account, bool wanted) {
  Diagnostic resolved = problem;
  if (resolved.location.file == account.file && !account.source.empty()) resolved.location.file = account.source;
  // A failure that was left out where another file refers to it is still listed for the file itself.
  if (!seen_.insert((wanted ? "+" : "-") + to_string(resolved)).second) return;
  names_seen_.insert({code_or_reporter(problem), reporter_of(problem)});
  if (!wanted) {
    ++left_out_;
    return;
  }
  ++by_severity_.at(static_cast<std::size_t>(problem.severity));
  ++by_code_[code_or_reporter(problem)];
  if (!options_.json && (problem.severity == Severity::error || !options_.quiet)) print_line(stdout, line_for(problem));
}

std::string ProblemList::totals() const {
  return host::concat(counted(by_severity_[0], "error"), ", ", counted(by_severity_[1], "warning"), ", ",
                      counted(by_severity_[2], "note"),
                      left_out_ > 0 ? host::concat("; ", left_out_, " more left out") : "");
}

std::string ProblemList::totals_by_code() const {
  Texts parts;
  for (const auto& [code, count] : by_code_) parts.push_back(host::concat(count, " ", code));
  return parts.empty() ? "" : "by code: " + host::join(parts, ", ");
}

Texts ProblemList::unmatched() const {
  Texts messages;
  for (const std::string& code : only_) {
    if (left_out_ == 0 || names_seen_.contains(code)) continue;
    messages.push_back("no problem has the code '" + code + "'" + suggestion(code, names_seen_));
  }
  return messages;
}

}  // namespace wayside::cli
