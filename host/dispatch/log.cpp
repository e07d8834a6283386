#include "dispatch/log.hpp"

namespace wayside::host {

void Log::write(LogLevel level, std::string_view message) const try {
  if (!wants(level)) return;
  const std::scoped_lock lock(mutex_);
  receiver_(level, message);
} catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): a log that fails must not fail the request.
}

void Log::write(const Diagnostic& diagnostic) const {
  const LogLevel level = diagnostic.severity == Severity::note      ? LogLevel::info
                         : diagnostic.severity == Severity::warning ? LogLevel::warning
                                                                    : LogLevel::error;
  if (wants(level)) write(level, to_string(diagnostic));
}

}  // namespace wayside::host
