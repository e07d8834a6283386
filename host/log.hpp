// The host's log. spdlog stays behind this header, and its global registry is never touched.
#pragma once

#include <wayside/host.hpp>

namespace spdlog {
class logger;  // NOLINT(readability-identifier-naming): the name is spdlog's.
}

namespace wayside::host {

class Log {
 public:
  explicit Log(const HostOptions& options);

  [[nodiscard]] bool wants(LogLevel level) const { return logger_ != nullptr && level >= least_; }
  void write(LogLevel level, std::string_view message) const;
  void write(const Diagnostic& diagnostic) const;

 private:
  std::shared_ptr<spdlog::logger> logger_;
  LogLevel least_;
};

}  // namespace wayside::host
