// The host's log, which is the embedder's function.
#pragma once

#include <mutex>

#include <wayside/host.hpp>

namespace wayside::host {

class Log {
 public:
  explicit Log(const HostOptions& options) : receiver_(options.log), least_(options.log_level) {}

  [[nodiscard]] bool wants(LogLevel level) const { return receiver_ && level >= least_; }
  void write(LogLevel level, std::string_view message) const;
  void write(const Diagnostic& diagnostic) const;

 private:
  decltype(HostOptions::log) receiver_;
  LogLevel least_;
  mutable std::mutex mutex_;
};

}  // namespace wayside::host
