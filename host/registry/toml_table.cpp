#include "registry/toml_table.hpp"

#include <wayside/spelling.hpp>

#include "files/path.hpp"
#include "message.hpp"

namespace wayside::host {

namespace {

constexpr std::uint64_t largest_settings_file = 1U << 24U;
constexpr std::int64_t newest_format = 1;

void append_utf8(std::string& text, char32_t code) {
  const unsigned more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text += static_cast<char>(more == 0 ? code : (0xFF80U >> more & 0xFFU) | code >> (6 * more));
  for (unsigned left = more; left > 0; --left) text += static_cast<char>(0x80U | (code >> (6 * (left - 1)) & 0x3FU));
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto unit = [&](std::size_t at) {
    const auto byte = [&](std::size_t i) { return static_cast<char32_t>(static_cast<unsigned char>(bytes[at + i])); };
    return big_endian ? byte(0) << 8U | byte(1) : byte(1) << 8U | byte(0);
  };
  std::string text;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    char32_t code = unit(at);
    if ((code & 0xFC00U) == 0xD800 && at + 3 < bytes.size()) {
      at += 2;
      code = 0x10000 + ((code & 0x3FFU) << 10U | (unit(at) & 0x3FFU));
    }
    append_utf8(text, code);
  }
  return text;
}

/// As UTF-8, with no lone CR for a line's end.
std::string mend(std::string_view bytes) {
  // Without a byte order mark, UTF-16 still shows: TOML starts with ASCII and has no zero bytes.
  const bool big_endian = bytes.starts_with("\xFE\xFF") || bytes.starts_with('\0');
  const bool little_endian = bytes.starts_with("\xFF\xFE") || bytes.find('\0') == 1;
  std::string text = big_endian || little_endian ? from_utf16(bytes, big_endian) : std::string(bytes);
  if (text.ends_with('\x1A')) text.pop_back();  // The end of a file, to DOS.
  for (std::size_t at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1)) {
    if (text[at + 1] != '\n') text[at] = '\n';
  }
  return text;
}

/// toml++ bounds the nesting of values but not the parts of a key, and then recurses through those.
void check_keys(std::string_view text, const std::string& file) {
  constexpr unsigned most_parts = 64;
  std::uint32_t line = 1;
  unsigned parts = 1;
  char until = '\0';  // What ends the string or comment that is being passed over.
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '\n') {
      ++line, parts = 1, until = '\0';
    } else if (until == '"' && c == '\\' && !text.substr(at + 1).starts_with('\n')) {
      ++at;
    } else if (until != '\0') {
      if (c == until) until = '\0';
    } else if (c == '"' || c == '\'' || c == '#') {
      until = c == '#' ? '\n' : c;
    } else if (c == ',' || c == '=') {
      parts = 1;
    } else if (c == '.' && !text.substr(at + 1).starts_with('.') && ++parts > most_parts) {
      throw Failure({Status::invalid, concat("a key has more than ", most_parts, " parts"), {file, line}});
    }
  }
}

bool append_numbers(const toml::array& list, std::vector<double>& numbers) {
  for (const toml::node& item : list) {
    if (!item.is_number()) return false;
    numbers.push_back(item.is_integer() ? static_cast<double>(item.as_integer()->get())
                                        : item.as_floating_point()->get());
  }
  return true;
}

std::optional<Value> to_list(const toml::array& list) {
  if (list.is_homogeneous(toml::node_type::string)) {
    Texts texts;
    for (const toml::node& item : list) texts.push_back(item.as_string()->get());
    return texts;
  }
  Numbers numbers;
  if (!list.is_homogeneous(toml::node_type::array)) {
    return append_numbers(list, numbers.values) ? std::optional<Value>(numbers) : std::nullopt;
  }
  numbers.columns = static_cast<std::uint32_t>(list.front().as_array()->size());
  for (const toml::node& row : list) {
    const toml::array& cells = *row.as_array();
    if (cells.empty() || cells.size() != numbers.columns || !append_numbers(cells, numbers.values)) return std::nullopt;
  }
  return numbers;
}

}  // namespace

Result<std::string> read_settings_file(const std::string& path, FileStatus* status) {
  const auto at_file = [&](const Error& error) { return Error{error.status, error.message, {path}}; };
  auto file = native_file_system()->open(path);
  if (!file) return at_file(file.error());
  if (status != nullptr) *status = (*file)->status();
  const std::uint64_t size = (*file)->status().size;
  if (size > largest_settings_file) return at_file(failed("it is far too large to be a file of settings"));
  std::string text(size, '\0');
  const auto read = (*file)->read(0, {reinterpret_cast<std::uint8_t*>(text.data()), text.size()});
  if (!read) return at_file(read.error());
  return text;
}

toml::table parse_toml(std::string_view text, const std::string& file) {
  const std::string mended = mend(text);
  check_keys(mended, file);
  try {
    return toml::parse(mended);
  } catch (const toml::parse_error& error) {
    const std::string_view cause = error.description();
    const bool encoding = cause.find("utf-8") != std::string_view::npos || mended.find('\0') != std::string::npos;
    const bool escape = cause.find("escape sequence") != std::string_view::npos ||
                        cause.find("unicode scalar sequence") != std::string_view::npos;
    throw Failure({Status::invalid,
                   concat("this is not valid TOML: ", cause,
                          encoding ? "; save the file as UTF-8"
                          : escape ? "; put text that has backslashes in single quotes"
                                   : ""),
                   {file, error.source().begin.line}});
  }
}

std::optional<Value> to_value(const toml::node& node) {
  if (const auto* flag = node.as_boolean()) return flag->get();
  if (const auto* whole = node.as_integer()) return whole->get();
  if (const auto* real = node.as_floating_point()) return real->get();
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* list = node.as_array()) return to_list(*list);
  return std::nullopt;
}

Location TomlTable::location(std::string_view key) const {
  const toml::node* node = table_.get(key);
  return {file_, (node != nullptr ? *node : table_).source().begin.line};
}

void TomlTable::reject(std::string_view key, std::string message) const {
  throw Failure({Status::invalid, std::move(message), location(key)});
}

void TomlTable::require(std::string_view key, std::string_view example) const {
  if (has(key)) return;
  for (const std::string& other : keys()) {
    if (fold_case(other) == key) reject(other, concat("'", other, "' must be written '", key, "', in lower case"));
  }
  reject(key, concat("'", key, "' is missing; add a line such as ", key, " = ", example));
}

void TomlTable::check_format(bool required) const {
  if (required) require("format", "1");
  if (const auto format = integer("format", 1, INT32_MAX); format > newest_format) {
    reject("format", concat("format ", *format, " needs a later version of Wayside; this one reads ", newest_format));
  }
}

bool TomlTable::boolean(std::string_view key, bool otherwise) const {
  const toml::node* node = table_.get(key);
  if (node == nullptr) return otherwise;
  if (!node->is_boolean()) reject(key, concat("'", key, "' must be true or false, without quotes"));
  return node->as_boolean()->get();
}

std::optional<std::int64_t> TomlTable::integer(std::string_view key, std::int64_t min, std::int64_t max) const {
  const toml::node* node = table_.get(key);
  if (node == nullptr) return std::nullopt;
  const auto* whole = node->as_integer();
  if (whole == nullptr || whole->get() < min || whole->get() > max) {
    reject(key, concat("'", key, "' must be a whole number from ", min, " to ", max));
  }
  return whole->get();
}

std::optional<double> TomlTable::number(std::string_view key) const {
  const toml::node* node = table_.get(key);
  if (node == nullptr) return std::nullopt;
  if (!node->is_number()) reject(key, concat("'", key, "' must be a number"));
  return node->is_integer() ? static_cast<double>(node->as_integer()->get()) : node->as_floating_point()->get();
}

std::string TomlTable::text(std::string_view key) const {
  const toml::node* node = table_.get(key);
  if (node == nullptr) return {};
  if (!node->is_string()) reject(key, concat("'", key, "' must be text in quotes"));
  return node->as_string()->get();
}

Texts TomlTable::texts(std::string_view key) const {
  const toml::node* node = table_.get(key);
  if (node == nullptr) return {};
  if (const auto* one = node->as_string()) return {one->get()};
  const auto* list = node->as_array();
  if (list == nullptr || (!list->empty() && !list->is_homogeneous(toml::node_type::string))) {
    reject(key, concat("'", key, R"(' must be a list of texts, such as ["a", "b"])"));
  }
  Texts texts;
  texts.reserve(list->size());
  for (const toml::node& item : *list) texts.push_back(item.as_string()->get());
  return texts;
}

std::optional<Value> TomlTable::value(std::string_view key) const {
  const toml::node* node = table_.get(key);
  if (node == nullptr) return std::nullopt;
  auto converted = to_value(*node);
  if (!converted) {
    reject(key, concat("'", key, "' must be true, false, a number, text, a list of texts or of numbers, or a list of ",
                       "equally long lists of numbers"));
  }
  return converted;
}

std::optional<TomlTable> TomlTable::table(std::string_view key) const {
  const toml::node* node = table_.get(key);
  if (node == nullptr) return std::nullopt;
  if (!node->is_table()) reject(key, concat("'", key, "' must be a table, begun by a line in single square brackets"));
  return TomlTable(*node->as_table(), file_);
}

std::vector<TomlTable> TomlTable::tables(std::string_view key) const {
  const toml::node* node = table_.get(key);
  if (node == nullptr) return {};
  if (node->is_table()) return {TomlTable(*node->as_table(), file_)};
  if (!node->is_array_of_tables()) reject(key, concat("'", key, "' must be a table, begun by the line [[", key, "]]"));
  std::vector<TomlTable> list;
  for (const toml::node& item : *node->as_array()) list.emplace_back(*item.as_table(), file_);
  return list;
}

Texts TomlTable::keys() const {
  Texts names;
  names.reserve(table_.size());
  for (const auto& [key, node] : table_) names.emplace_back(key.str());
  return names;
}

void TomlTable::add_to(Parameters& parameters, std::string_view key, const std::string& name) const {
  if (!table_.get(key)->is_table()) {
    parameters.set(name, *value(key));
    return;
  }
  const TomlTable inner = *table(key);
  for (const std::string& each : inner.keys()) {
    inner.add_to(parameters, each, each == "source" ? name : concat(name, ".", each));
  }
}

std::vector<Diagnostic> TomlTable::unknown_keys(std::initializer_list<std::string_view> known) const {
  std::vector<Diagnostic> found;
  for (const auto& [key, node] : table_) {
    if (std::find(known.begin(), known.end(), key.str()) != known.end()) continue;
    found.push_back({Severity::warning, concat("unknown key '", key.str(), "'", suggestion(key.str(), known)),
                     location(key.str())});
  }
  return found;
}

}  // namespace wayside::host
