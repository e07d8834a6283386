// From lines to statements: comments, the two spellings of each command, and arguments.
#pragma once

#include "plain_numbers.hpp"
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
  text_style,
  no_effect,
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
  [[nodiscard]] bool has_more() const {
    return !rest_.empty() && (static_cast<unsigned char>(rest_.back() - '0') < 10 || has_more_than_commas());
  }
  std::string_view text();
  double number(double otherwise = 0) {
    double value = otherwise;
    return rest_.empty() || take_plain_number(rest_, value) ? value : odd_number(otherwise);
  }
  wayside::Vec3d vector(wayside::Vec3d otherwise = {}) {
    return {number(otherwise.x), number(otherwise.y), number(otherwise.z)};
  }
  /// Nothing for an empty argument, unless `otherwise` is given, and for a bad one, which is left to the caller.
  std::optional<std::int32_t> integer(std::optional<std::int32_t> otherwise) {
    std::int32_t value = 0;
    return take_plain_integer(rest_, value) ? value : odd_integer(otherwise);
  }
  /// Takes the argument only if it is plain digits, and below `count`.
  bool take_index(std::uint32_t count, std::uint32_t& index) {
    std::string_view rest = rest_;
    std::int32_t value = 0;
    if (!take_plain_integer(rest, value) || static_cast<std::uint32_t>(value) >= count) return false;
    rest_ = rest;
    index = static_cast<std::uint32_t>(value);
    return true;
  }
  std::uint8_t color_part(std::uint8_t otherwise = 0);
  /// The place of a word among `words`.
  std::optional<std::size_t> choice(std::initializer_list<std::string_view> words);
  void skip_rest() { rest_ = {}; }

  /// The argument last taken by `integer`, if it was not plain digits.
  [[nodiscard]] std::string_view odd_argument() const { return odd_argument_; }
  void error(const std::string& message) const { problems_->error(line, std::string(name_) + ": " + message); }
  void warn(const std::string& message) const { problems_->warn(line, std::string(name_) + ": " + message); }

 private:
  [[nodiscard]] bool has_more_than_commas() const;
  double odd_number(double otherwise);
  std::optional<std::int32_t> odd_integer(std::optional<std::int32_t> otherwise);

  std::string_view name_;
  std::string_view rest_;
  std::string_view odd_argument_;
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

  std::string_view text_;
  Syntax syntax_;
  Problems& problems_;
  sdk::Lines::Iterator lines_;
  std::size_t semicolon_;  // The next of each in the text. Most lines have neither, and so are not searched.
  std::size_t slash_;
  std::uint32_t open_comment_ = 0;  // The line of a `/*` that is not closed yet.
  std::optional<Statement> current_;
  std::string spliced_;
  std::vector<std::pair<std::string, std::uint32_t>> second_column_;
  std::size_t second_column_read_ = 0;
};

}  // namespace bve_object
