#include "ascii_grid.hpp"

#include <cmath>
#include <map>

#include <wayside/sdk/text.hpp>

namespace wayside::elevation {

namespace {

constexpr std::array<std::string_view, 10> keywords{"ncols",     "nrows",    "xllcorner", "yllcorner", "xllcenter",
                                                    "yllcenter", "cellsize", "dx",        "dy",        "nodata_value"};
/// GDAL opens no larger grid, and does not say why.
constexpr int longest_side = 10'000'000;
/// Stands in for the words that mean no-data. sdk::HeightImport takes so large a number for no height.
constexpr std::string_view void_number = "1e38";

std::string_view take_word(std::string_view& rest) {
  while (const std::size_t blank = sdk::leading_blank(rest)) rest.remove_prefix(blank);
  std::size_t size = 0;
  while (size < rest.size() && sdk::leading_blank(rest.substr(size)) == 0) ++size;
  const std::string_view word = rest.substr(0, size);
  rest.remove_prefix(size);
  return word;
}

bool is_keyword(std::string_view word) {
  return std::any_of(keywords.begin(), keywords.end(),
                     [&](std::string_view keyword) { return sdk::equals_ignoring_case(word, keyword); });
}

[[noreturn]] void reject(std::string message, std::uint32_t line) {
  throw Failure(failed(std::move(message), Location::at_line(line)));
}

/// A word as a number that GDAL reads. Programs in some locales write a decimal comma.
std::string as_number(std::string_view word, std::uint32_t line) {
  std::string number(word);
  std::replace(number.begin(), number.end(), ',', '.');
  if (sdk::parse_number(number)) return number;
  for (const std::string_view missing : {"nan", "-nan", "na", "null", "*", "inf", "-inf"}) {
    if (sdk::equals_ignoring_case(word, missing)) return std::string(void_number);
  }
  reject(sdk::quote(word) + " is not a number", line);
}

/// Whether a number such as 1,234 may have `mark` between its thousands.
bool may_be_grouped(std::string_view word, char mark) {
  if (word.starts_with('-') || word.starts_with('+')) word.remove_prefix(1);
  const std::size_t at = word.find(mark);
  return at >= 1 && at <= 3 && word.size() == at + 4 && word.front() != '0' &&
         word.find_first_not_of("0123456789", at + 1) == std::string_view::npos;
}

/// Tells a decimal mark from a thousands separator, by how the other numbers of the file are written.
class Marks {
 public:
  void note(std::string_view word, std::uint32_t line, bool is_height) {
    const std::size_t at = word.find_first_of(",.");
    if (at == std::string_view::npos) {
      has_short_whole_height_ =
          has_short_whole_height_ || (is_height && word.size() <= 3 && sdk::parse_integer(word) > 0);
      return;
    }
    Use& use = word[at] == ',' ? comma_ : point_;
    use.in_heights = use.in_heights || is_height;
    if (!may_be_grouped(word, word[at])) {
      use.is_decimal = true;
    } else if (use.doubtful.empty() && is_height) {
      use.doubtful = word;
      use.line = line;
    }
  }

  void check(v1::IHost& host) const {
    if (!point_.is_decimal && comma_.is_decimal && comma_.in_heights) refuse(point_);
    if (point_.in_heights) refuse(comma_);
    if (comma_.doubtful.empty() || comma_.is_decimal) return;
    if (point_.is_decimal || has_short_whole_height_) refuse(comma_);
    host.warn("the comma in " + sdk::quote(comma_.doubtful) +
                  " is read as a decimal mark; if it parts thousands, save the grid without it",
              Location::at_line(comma_.line));
  }

 private:
  struct Use {
    std::string doubtful;  ///< The first height that could be read both ways.
    std::uint32_t line = 0;
    bool is_decimal = false;
    bool in_heights = false;
  };

  static void refuse(const Use& use) {
    if (use.doubtful.empty()) return;
    reject(sdk::quote(use.doubtful) +
               " seems to have a thousands separator; save the grid without any, and with one kind of decimal mark",
           use.line);
  }

  Use comma_;
  Use point_;
  bool has_short_whole_height_ = false;
};

class Grid {
 public:
  void add(const sdk::Line& line) {
    std::string_view rest = line.text;
    for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest)) {
      line_ = line.number;
      if (columns_ == 0 && is_keyword(word)) {
        const std::string_view value = take_word(rest);
        if (value.empty()) reject(sdk::quote(word) + " has no value", line_);
        marks_.note(value, line_, false);
        header_[sdk::to_lower(word)] = {as_number(value, line_), line_};
      } else {
        add_height(word);
      }
    }
  }

  std::string finish(v1::IHost& host) && {
    if (columns_ == 0) end_header();
    marks_.check(host);
    if (count_ < columns_ * rows_) {
      reject("the file ends after " + std::to_string(count_) + " of its " + size_text() + " heights", line_);
    }
    return std::move(text_);
  }

 private:
  struct Setting {
    std::string value;
    std::uint32_t line = 0;
  };

  void add_height(std::string_view word) {
    const std::string number = as_number(word, line_);
    marks_.note(word, line_, true);
    if (columns_ == 0) end_header();
    if (++count_ > columns_ * rows_) reject("there are more heights than the header's " + size_text(), line_);
    text_.append(number).push_back(count_ % columns_ == 0 ? '\n' : ' ');
  }

  [[nodiscard]] std::uint64_t extent(const std::string& keyword) const {
    if (!header_.contains(keyword)) reject("the header has no '" + keyword + "'", line_);
    const Setting& setting = header_.at(keyword);
    const double count = sdk::parse_number(setting.value).value_or(0);
    if (count < 1 || count > longest_side || count != std::floor(count)) {
      reject("'" + keyword + "' must be a whole number from 1 to " + std::to_string(longest_side), setting.line);
    }
    return static_cast<std::uint64_t>(count);
  }

  void end_header() {
    columns_ = extent("ncols");
    rows_ = extent("nrows");
    header_["ncols"].value = std::to_string(columns_);
    header_["nrows"].value = std::to_string(rows_);
    if (!header_.contains("cellsize") && !(header_.contains("dx") && header_.contains("dy"))) {
      reject("the header has neither 'cellsize' nor 'dx' and 'dy'", line_);
    }
    for (const char* keyword : {"cellsize", "dx", "dy"}) {
      const auto found = header_.find(keyword);
      if (found == header_.end()) continue;
      if (const double size = *sdk::parse_number(found->second.value); size > 0 && size < 1e30) continue;
      reject("'" + found->first + "' must be above 0", found->second.line);
    }
    header_.try_emplace("nodata_value", Setting{"-9999"});
    for (const std::string_view keyword : keywords) {
      const auto found = header_.find(std::string(keyword));
      if (found != header_.end()) text_.append(keyword).append(" ").append(found->second.value).push_back('\n');
    }
  }

  [[nodiscard]] std::string size_text() const { return std::to_string(columns_) + " x " + std::to_string(rows_); }

  std::map<std::string, Setting> header_;
  std::uint64_t columns_ = 0;  // 0 until the header has ended.
  std::uint64_t rows_ = 0;
  std::uint64_t count_ = 0;
  std::uint32_t line_ = 0;
  Marks marks_;
  std::string text_;
};

/// A line of numbers, as GDAL reads them.
std::string checked_numbers(const sdk::Line& line, bool delimited, Marks& marks) {
  std::string fields(line.text);
  if (delimited) {
    // Commas are decimal marks only where something else parts the three numbers.
    std::replace(fields.begin(), fields.end(), ';', ' ');
    std::string_view rest = fields;
    const bool parted = !take_word(rest).ends_with(',') && take_word(rest) != "," && !take_word(rest).empty();
    if (!parted) std::replace(fields.begin(), fields.end(), ',', ' ');
  }
  std::string numbers;
  std::string_view rest = fields;
  for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest)) {
    numbers.append(numbers.empty() ? "" : " ").append(as_number(word, line.number));
    marks.note(word, line.number, true);
  }
  return numbers;
}

}  // namespace

bool is_ascii_grid(std::string_view text) { return is_keyword(take_word(text)); }

std::string checked_ascii_grid(v1::IHost& host, std::string_view text) {
  Grid grid;
  for (const sdk::Line& line : sdk::Lines(text)) {
    if (line.number % 256 == 0) host.check_cancelled().value();
    grid.add(line);
  }
  return std::move(grid).finish(host);
}

std::string checked_text_grid(v1::IHost& host, std::string_view text, bool delimited) {
  std::string checked;
  Marks marks;
  bool in_header = true;
  int rows_of_names = 0;
  for (const sdk::Line& line : sdk::Lines(text)) {
    if (line.number % 256 == 0) host.check_cancelled().value();
    const std::string_view row = sdk::trim(line.text);
    if (row.empty()) continue;
    in_header = in_header && std::string_view("0123456789+-.*").find(row.front()) == std::string_view::npos;
    if (!in_header) {
      checked.append(checked_numbers({row, line.number}, delimited, marks)).push_back('\n');
    } else if (delimited && !row.starts_with('/') && ++rows_of_names > 1) {  // GDAL skips remarks, which start so.
      reject("only one line, of column names, may come before the points; remove any title, and quotes around numbers",
             line.number);
    } else if (!row.ends_with('*')) {  // "null: *" says what holds anyway.
      checked.append(row).push_back('\n');
    }
  }
  marks.check(host);
  return checked;
}

}  // namespace wayside::elevation
