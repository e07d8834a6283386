// Reporting against the lines of a route and of the files that it includes.
#pragma once

#include <wayside/ihost.hpp>
#include <wayside/sdk/text.hpp>

namespace wayside::sdk::bve {

struct Place {
  std::uint32_t file = 0;  ///< From Problems::add_file.
  std::uint32_t line = 0;
};

/// Why the file that a command calls `name` could not be had.
inline std::string explain(const Error& error, std::string_view name) {
  if (error.status == Status::not_found) return "the file " + quote(name) + " does not exist";
  return "cannot use " + quote(name) + ": " + error.message;
}

class Problems {
 public:
  explicit Problems(v1::IHost& host) : host_(host) {}

  std::uint32_t add_file(std::string_view path) {
    files_.emplace_back(path);
    return static_cast<std::uint32_t>(files_.size() - 1);
  }
  [[nodiscard]] Location locate(Place place) const { return {files_[place.file], place.line}; }

  void error(Place place, std::string message) { report(Severity::error, place, std::move(message)); }
  void warn(Place place, std::string message) { report(Severity::warning, place, std::move(message)); }

 private:
  static constexpr std::uint64_t most_reports = 10'000;

  void report(Severity severity, Place place, std::string message) {
    if (++count_ <= most_reports) {
      host_.report({severity, std::move(message), locate(place)});
    } else if (count_ == most_reports + 1) {
      host_.error("the route has more than " + std::to_string(most_reports) + " problems; the rest are not listed",
                  locate(place));
    }
  }

  v1::IHost& host_;
  std::vector<std::string> files_;
  std::uint64_t count_ = 0;
};

}  // namespace wayside::sdk::bve
