// The values of one section of panel2.cfg.
#pragma once

#include <map>

#include <wayside/sdk/bve_settings.hpp>

namespace bve_cab {

namespace sdk = wayside::sdk;
using wayside::Vec2d;
using wayside::v2::IHost;

/// A key is given as sdk::bve::keyword spells it. Of two lines with one key the last counts. A value that is wrong is
/// reported, and counts as absent, as an empty one does.
class Keys {
 public:
  Keys(IHost& host, std::string_view path, const sdk::bve::Section& section);

  /// The section's, as a keyword.
  [[nodiscard]] const std::string& name() const { return name_; }
  /// The key's line, or else the heading's.
  [[nodiscard]] wayside::Location at(std::string_view key = {}) const;

  std::string_view text(std::string_view key);
  std::optional<double> number(std::string_view key);
  std::optional<Vec2d> pair(std::string_view key);
  /// Red, green and blue from 0 to 255.
  std::optional<wayside::Vec3d> color(std::string_view key);
  bool flag(std::string_view key);

  /// An error about the key's line, or about the section if that has no such key.
  void reject(std::string_view key, const std::string& problem) const;
  void warn(std::string_view key, const std::string& problem) const;
  /// Warns of each line that nobody asked for.
  void report_unused() const;

 private:
  struct Line {
    sdk::bve::Setting setting;
    bool used = false;
  };

  [[nodiscard]] std::string about(std::string_view key) const;

  IHost& host_;
  std::string_view path_;
  const sdk::bve::Section& section_;
  std::string name_;
  std::map<std::string, Line, std::less<>> lines_;
};

}  // namespace bve_cab
