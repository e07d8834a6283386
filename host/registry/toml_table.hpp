// Reading manifests and configuration, with errors that name the file and the line.
#pragma once

#include <toml++/toml.h>

#include <wayside/host/file_system.hpp>
#include <wayside/parameters.hpp>

namespace wayside::host {

/// Reads a file of the real file system. It fails with Status::not_found only if there is no such file.
Result<std::string> read_settings_file(const std::string& path, FileStatus* status = nullptr);

/// Takes UTF-8 or UTF-16, with any line ends. Throws Failure.
toml::table parse_toml(std::string_view text, const std::string& file);

/// Null for what no parameter can hold: a date, a table, a mixed or ragged list.
std::optional<Value> to_value(const toml::node& node);

/// One table. Each getter gives `otherwise` for an absent key, and throws Failure for one of the wrong type.
class TomlTable {
 public:
  TomlTable(const toml::table& table, const std::string& file) : table_(table), file_(file) {}

  [[noreturn]] void reject(std::string_view key, std::string message) const;
  [[nodiscard]] Location location(std::string_view key) const;
  [[nodiscard]] bool has(std::string_view key) const { return table_.contains(key); }
  void require(std::string_view key, std::string_view example) const;
  /// The `format` key, which must be there if `required`, and be one that this version reads.
  void check_format(bool required) const;

  [[nodiscard]] bool boolean(std::string_view key, bool otherwise = false) const;
  [[nodiscard]] std::optional<std::int64_t> integer(std::string_view key, std::int64_t min, std::int64_t max) const;
  [[nodiscard]] std::optional<double> number(std::string_view key) const;
  [[nodiscard]] std::string text(std::string_view key) const;
  /// A single string counts as a list of one.
  [[nodiscard]] Texts texts(std::string_view key) const;
  [[nodiscard]] std::optional<Value> value(std::string_view key) const;
  [[nodiscard]] std::optional<TomlTable> table(std::string_view key) const;
  /// The tables written `[[key]]`.
  [[nodiscard]] std::vector<TomlTable> tables(std::string_view key) const;
  [[nodiscard]] Texts keys() const;
  /// Adds the value of `key` under `name`. A table gives dotted names, and its `source` is the value of `name` itself.
  void add_to(Parameters& parameters, std::string_view key, const std::string& name) const;

  /// A diagnostic, with a suggestion, for each key that is not among `known`.
  [[nodiscard]] std::vector<Diagnostic> unknown_keys(std::initializer_list<std::string_view> known) const;

 private:
  const toml::table& table_;
  const std::string& file_;
};

}  // namespace wayside::host
