// Reading TOML as the host reads manifests, with errors that name the file and the line. Link Wayside::notation.
#pragma once

#include <memory>

#include <wayside/parameters.hpp>

namespace wayside {

/// One table, which keeps its document alive. A getter gives an empty value for an absent key, and throws Failure for
/// one of the wrong type.
class TomlTable {
 public:
  /// The top table of a file in UTF-8 or UTF-16, with any line ends. `file` is for messages. Throws Failure.
  static TomlTable parse(std::string_view bytes, std::string file);

  /// Throws Failure at the key's line.
  [[noreturn]] void reject(std::string_view key, std::string message) const;
  /// The key's line, or the table's own if the key is absent.
  [[nodiscard]] Location location(std::string_view key) const;
  [[nodiscard]] bool has(std::string_view key) const;
  /// Fails if the key is absent, showing `example` as its value.
  void require(std::string_view key, std::string_view example) const;
  /// Fails unless the key `format` is absent or from 1 to `newest`.
  void check_format(std::int64_t newest) const;
  /// A warning, with a suggestion, for each key that is not among `known`.
  [[nodiscard]] std::vector<Diagnostic> unknown_keys(std::initializer_list<std::string_view> known) const;
  /// Fails at the first key that is not among `known`.
  void allow_only(std::initializer_list<std::string_view> known) const;

  [[nodiscard]] Texts keys() const;
  [[nodiscard]] bool boolean(std::string_view key, bool otherwise = false) const;
  [[nodiscard]] std::optional<std::int64_t> integer(std::string_view key, std::int64_t min, std::int64_t max) const;
  [[nodiscard]] std::optional<double> number(std::string_view key) const;
  [[nodiscard]] std::string text(std::string_view key) const;
  /// A single string counts as a list of one.
  [[nodiscard]] Texts texts(std::string_view key) const;
  /// Anything that a parameter can hold: no date, table, or mixed or ragged list.
  [[nodiscard]] std::optional<Value> value(std::string_view key) const;
  [[nodiscard]] std::optional<TomlTable> table(std::string_view key) const;
  /// The tables written `[[key]]`.
  [[nodiscard]] std::vector<TomlTable> tables(std::string_view key) const;
  /// All of this table. One inside it gives dotted names, and its `source` is the value of its own name.
  [[nodiscard]] Parameters parameters() const;

 private:
  struct Place;
  explicit TomlTable(std::shared_ptr<const Place> place) : place_(std::move(place)) {}

  std::shared_ptr<const Place> place_;
};

namespace detail {
/// The first half of TomlTable::parse: UTF-8 that a TOML parser can safely take.
std::string prepare_toml(std::string_view bytes, const std::string& file);
}  // namespace detail

}  // namespace wayside
