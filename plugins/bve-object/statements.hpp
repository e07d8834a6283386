// From lines to statements: comments, the two spellings of each command, and arguments.
#pragma once

#include "problems.hpp"

namespace bve_object {

enum class Dialect { b3d, csv };

struct Syntax {
  Dialect dialect = Dialect::b3d;
  bool compatibility = false;
};

enum class Command {
  builder,
  vertex,
  face,
  two_sided_face,
  cube,
  cylinder,
  translate,  // From here to emissive_color, see sweeps().
  scale,
  rotate,
  shear,
  mirror,
  color,
  emissive_color,
  texture,
  light_map,
  color_key,
  coordinates,
  blend_mode,
  wrap_mode,
  cross_fading,
  text,
  no_effect,
};

/// An argument that should be a whole number.
struct Integer {
  std::string_view text;
  std::optional<std::int32_t> value;  ///< Nothing if the text is empty, or is no such number.
};

/// A command, and a cursor over its arguments. Each reader takes the next argument. It gives `otherwise` for an empty
/// or missing one and, with an error, for a bad one.
class Statement {
 public:
  Statement(Command what, bool to_all, std::string_view name, std::string_view arguments, std::uint32_t at,
            Problems& problems)
      : command(what), all(to_all), line(at), name_(name), rest_(arguments), problems_(&problems) {}

  Command command;
  bool all;  ///< It also acts on all earlier builders.
  std::uint32_t line;

  /// Whether any argument that is not empty is left.
  [[nodiscard]] bool has_more() const;
  std::string_view text();
  double number(double otherwise = 0);
  wayside::Vec3d vector(wayside::Vec3d otherwise = {}) {
    return {number(otherwise.x), number(otherwise.y), number(otherwise.z)};
  }
  /// What an empty or a bad one means is left to the caller.
  Integer integer();
  std::uint8_t color_part(std::uint8_t otherwise = 0);
  /// The place of a word among `choices`. In each, `|` separates its spellings.
  std::optional<std::size_t> choice(std::initializer_list<std::string_view> choices);
  void skip_rest() { rest_ = {}; }

  void error(const std::string& message) const { problems_->error(line, std::string(name_) + ": " + message); }
  void warn(const std::string& message) const { problems_->warn(line, std::string(name_) + ": " + message); }

 private:
  std::string_view name_;
  std::string_view rest_;
  Problems* problems_;
};

class StatementReader {
 public:
  StatementReader(std::string_view text, Syntax syntax, Problems& problems);

  /// Valid until the next call. Null at the end. Unknown commands are reported and skipped.
  Statement* next();

 private:
  std::string_view without_comments(const sdk::Line& line);
  std::string_view without_slashed_comments(const sdk::Line& line);
  std::string_view without_second_column(std::string_view code, std::uint32_t line);
  void report_unknown(std::string_view word, std::uint32_t line);
  Statement* parse(std::string_view code, std::uint32_t line);

  Syntax syntax_;
  Problems& problems_;
  sdk::Lines::Iterator lines_;
  std::uint32_t open_comment_ = 0;  // The line of a `/*` that is not closed yet.
  std::optional<Statement> current_;
  std::string spliced_;
  std::vector<std::pair<std::string, std::uint32_t>> second_column_;
  std::size_t second_column_read_ = 0;
};

}  // namespace bve_object
