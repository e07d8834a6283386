#include "log.hpp"

#include <mutex>

#include <spdlog/logger.h>
#include <spdlog/sinks/base_sink.h>

namespace wayside::host {

namespace {

/// In the order of LogLevel.
constexpr std::array levels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn, spdlog::level::err};

class EmbedderSink final : public spdlog::sinks::base_sink<std::mutex> {
 public:
  explicit EmbedderSink(decltype(HostOptions::log) receiver) : receiver_(std::move(receiver)) {}

 private:
  void sink_it_(const spdlog::details::log_msg& message) override {
    const auto level = static_cast<LogLevel>(std::find(levels.begin(), levels.end(), message.level) - levels.begin());
    receiver_(level, {message.payload.data(), message.payload.size()});
  }
  void flush_() override {}

  decltype(HostOptions::log) receiver_;
};

}  // namespace

Log::Log(const HostOptions& options) : least_(options.log_level) {
  if (!options.log) return;
  logger_ = std::make_shared<spdlog::logger>("wayside", std::make_shared<EmbedderSink>(options.log));
  // spdlog's own handler would print on standard error, which is the embedder's.
  logger_->set_error_handler([](const std::string&) {});
  logger_->set_level(levels.at(static_cast<std::size_t>(least_)));
}

void Log::write(LogLevel level, std::string_view message) const {
  if (!wants(level)) return;
  logger_->log(levels.at(static_cast<std::size_t>(level)), spdlog::string_view_t(message.data(), message.size()));
}

void Log::write(const Diagnostic& diagnostic) const {
  const LogLevel level = diagnostic.severity == Severity::note      ? LogLevel::info
                         : diagnostic.severity == Severity::warning ? LogLevel::warning
                                                                    : LogLevel::error;
  if (wants(level)) write(level, to_string(diagnostic));
}

}  // namespace wayside::host
