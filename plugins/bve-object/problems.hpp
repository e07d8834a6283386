// The faults found in one file.
#pragma once

#include <wayside/ihost.hpp>
#include <wayside/sdk/text.hpp>

namespace bve_object {

namespace sdk = wayside::sdk;
using wayside::Result;
using wayside::v1::IHost;

/// Held back so that they come in order of line, and so that a file which is no object cannot flood the log.
class Problems {
 public:
  void error(std::uint32_t line, std::string message) { add(wayside::Severity::error, line, std::move(message)); }
  void warn(std::uint32_t line, std::string message) { add(wayside::Severity::warning, line, std::move(message)); }

  void report(IHost& host) {
    std::stable_sort(found_.begin(), found_.end(),
                     [](const auto& a, const auto& b) { return a.location.line < b.location.line; });
    for (const wayside::Diagnostic& diagnostic : found_) host.report(diagnostic);
    if (const std::size_t unlisted = errors_ + warnings_ - found_.size(); unlisted > 0) {
      host.warn(std::to_string(unlisted) + " more problems are not listed; mend the others first");
    }
  }

 private:
  static constexpr std::size_t most_of_each = 500;

  void add(wayside::Severity severity, std::uint32_t line, std::string message) {
    if (++(severity == wayside::Severity::error ? errors_ : warnings_) > most_of_each) return;
    found_.push_back({severity, std::move(message), wayside::Location::at_line(line)});
  }

  std::vector<wayside::Diagnostic> found_;
  std::size_t errors_ = 0;
  std::size_t warnings_ = 0;
};

}  // namespace bve_object
