// A map's statements once their expressions are evaluated, and reading their arguments.
#pragma once

#include "source.hpp"
#include "value.hpp"

namespace bve5 {

struct Map;
class Arguments;

/// Statements run pass by pass. Lists load in the order of the text, and the rest run in the order of their distances.
enum class Pass { lists, layout, lineside };

struct StatementSpec {
  static constexpr std::size_t any = SIZE_MAX;

  std::string_view name;  ///< With `[]` for a key: "Track[].X.Interpolate".
  void (*run)(Map& map, const Arguments& given);
  std::size_t most_arguments;
  Pass pass = Pass::lineside;
};

std::span<const StatementSpec> list_statements();
std::span<const StatementSpec> track_statements();
std::span<const StatementSpec> scenery_statements();
std::span<const StatementSpec> operation_statements();
std::span<const StatementSpec> ambience_statements();

/// In any case. Null if there is no such statement.
const StatementSpec* find_statement(std::string_view name);

struct Statement {
  const StatementSpec* spec = nullptr;
  double distance = 0;
  Place place;
  Datum key;
  std::vector<Datum> arguments;
};

/// A statement as it runs. An argument that cannot be used is reported, and its default stands in.
class Arguments {
 public:
  Arguments(const Statement& statement, Sources& sources) : statement_(statement), sources_(sources) {}

  [[nodiscard]] double distance() const { return statement_.distance; }
  [[nodiscard]] Place place() const { return statement_.place; }
  /// What stands in square brackets.
  [[nodiscard]] std::string key() const { return text_of(statement_.key); }

  [[nodiscard]] std::size_t size() const { return statement_.arguments.size(); }
  /// False if it is left out or null.
  [[nodiscard]] bool has(std::size_t i) const;
  [[nodiscard]] std::string text(std::size_t i) const;
  [[nodiscard]] double number(std::size_t i, double otherwise = 0) const;
  /// A number that must not be negative.
  [[nodiscard]] double amount(std::size_t i, double otherwise = 0) const;
  /// Without its fraction.
  [[nodiscard]] std::int32_t integer(std::size_t i) const { return static_cast<std::int32_t>(number(i)); }
  [[nodiscard]] std::uint32_t index(std::size_t i) const { return static_cast<std::uint32_t>(amount(i)); }
  /// In radians, from degrees.
  [[nodiscard]] double angle(std::size_t i, double otherwise = 0) const;
  /// 0 for straight, which an infinite radius is too.
  [[nodiscard]] double radius(std::size_t i) const;

  /// These put the statement's name before the message.
  void error(const std::string& message) const { sources_.error(place(), name() + ": " + message); }
  void warn(const std::string& message) const { sources_.warn(place(), name() + ": " + message); }

 private:
  [[nodiscard]] std::string name() const;

  const Statement& statement_;
  Sources& sources_;
};

}  // namespace bve5
