// One command being run: its arguments, read by openBVE's rules, and the table entry that names it.
#pragma once

#include "problems.hpp"

namespace bve_route {

struct Route;
class Command;

/// Every command of one pass runs before any of the next.
enum class Pass { options, facts, objects, cycles, track };

struct CommandSpec {
  std::string_view name;  ///< With its namespace and any suffix that means something: "Texture.Background.X".
  void (*run)(Route& route, const Command& command);
  Pass pass = Pass::track;
  std::size_t indices = 0;  ///< How many it has in parentheses after its name.
};

// Each file of commands defines one of these.
std::span<const CommandSpec> declaration_commands();
std::span<const CommandSpec> lineside_commands();
std::span<const CommandSpec> scenery_commands();
std::span<const CommandSpec> signalling_commands();
std::span<const CommandSpec> station_commands();

struct Units {
  std::vector<double> length{1};  ///< Metres for each part of `a:b:c`.
  double speed = 1 / 3.6;         ///< In m/s.

  /// Metres, with each part read by `number`. Nothing if one is no number, or there are more parts than units.
  std::optional<double> metres(std::string_view text, std::optional<double> (*number)(std::string_view)) const;
};

/// A command that was recognised, and waits for its pass.
struct Statement {
  const CommandSpec* spec = nullptr;
  std::array<std::uint32_t, 2> indices{};
  std::string_view arguments;
  Place place;
  double position = 0;
};

enum class Side { left, right, both, none };

/// An absent or empty argument gives `otherwise`. So does a bad one, which is reported.
class Command {
 public:
  Command(Problems& problems, const Units& units) : problems_(problems), units_(units) {}
  void start(const Statement& statement);
  /// This command, with arguments that another file gives by name. Both lists must outlive it.
  [[nodiscard]] Command with_arguments(Place place, std::span<const std::string_view> names,
                                       std::span<const std::string> arguments) const;

  [[nodiscard]] std::string_view name() const { return statement_.spec->name; }
  [[nodiscard]] Place place() const { return statement_.place; }
  [[nodiscard]] double position() const { return statement_.position; }
  [[nodiscard]] std::uint32_t index(std::size_t which = 0) const { return statement_.indices[which]; }

  [[nodiscard]] std::size_t size() const { return arguments_.size(); }
  [[nodiscard]] std::string_view text(std::size_t i) const { return i < size() ? arguments_[i] : std::string_view(); }
  [[nodiscard]] bool has(std::size_t i) const { return !text(i).empty(); }
  /// Whether the argument is that word, in any case.
  [[nodiscard]] bool is(std::size_t i, std::string_view word) const { return sdk::equals_ignoring_case(text(i), word); }

  [[nodiscard]] double number(std::size_t i, double otherwise = 0) const;
  [[nodiscard]] double positive(std::size_t i, double otherwise) const;
  /// A number of 0 or more.
  [[nodiscard]] double amount(std::size_t i, double otherwise) const;
  /// In metres.
  [[nodiscard]] double length(std::size_t i, double otherwise = 0) const;
  /// In m/s, and never negative.
  [[nodiscard]] double speed(std::size_t i) const;
  /// In radians.
  [[nodiscard]] double angle(std::size_t i, double otherwise_degrees = 0) const;
  [[nodiscard]] std::int32_t integer(std::size_t i, std::int32_t otherwise = 0) const;
  /// An integer from `lowest` to `highest`.
  [[nodiscard]] std::int32_t choice(std::size_t i, std::int32_t lowest, std::int32_t highest,
                                    std::int32_t otherwise = 0) const;
  /// An integer of 0 or more. A negative one is reported as ending the command, and gives nothing.
  [[nodiscard]] std::optional<std::uint32_t> natural(std::size_t i, std::uint32_t otherwise = 0) const;
  [[nodiscard]] std::uint32_t natural_or_zero(std::size_t i) const;
  /// Three arguments from 0 to 255.
  [[nodiscard]] Color color(std::size_t i, double otherwise) const;
  /// -1 or L, 1 or R, B, N; and 0, which means `zero`.
  [[nodiscard]] std::optional<Side> side(std::size_t i, Side zero) const;
  /// Where a post stands, in steps of its usual distance from the track: -1 or L, 1 or R, 2, and so on. 0 for none.
  [[nodiscard]] std::int32_t post_side(std::size_t i) const;
  /// Seconds since midnight, from `h.mmss`, `h.mm` or `h`.
  [[nodiscard]] std::optional<double> time(std::string_view text) const;

  void error(const std::string& message) const { problems_.error(place(), std::string(name()) + ": " + message); }
  void warn(const std::string& message) const { problems_.warn(place(), std::string(name()) + ": " + message); }
  /// Reports why the command does nothing.
  void skip(const std::string& reason) const { error(reason + "; skipped"); }

 private:
  [[nodiscard]] double checked(std::size_t i, std::optional<double> value, double otherwise) const;
  [[nodiscard]] std::string mention(std::size_t i) const;
  void reject(std::size_t i, const std::string& fault) const;

  Problems& problems_;
  const Units& units_;
  Statement statement_;
  std::vector<std::string_view> arguments_;
  std::span<const std::string_view> names_;
};

}  // namespace bve_route
