#include <toml++/toml.h>

#include <wayside/notation/names.hpp>
#include <wayside/notation/toml.hpp>
#include <wayside/spelling.hpp>

namespace wayside {

struct TomlTable::Place {
  struct Document {
    toml::table top;
    std::string file;
  };
  std::shared_ptr<const Document> document;
  const toml::table& table;

  [[nodiscard]] TomlTable inner(const toml::node& node) const {
    return TomlTable(std::make_shared<const Place>(Place{document, *node.as_table()}));
  }
};

namespace {

std::string in_quotes(std::string_view key) { return std::string("'").append(key).append("'"); }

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

toml::table parse_text(const std::string& text, const std::string& file) try {
  return toml::parse(text);
} catch (const toml::parse_error& error) {
  const std::string cause(error.description());
  const auto mentions = [&](std::string_view words) { return cause.find(words) != std::string::npos; };
  std::string advice;
  if (mentions("utf-8") || text.find('\0') != std::string::npos) {
    advice = "; save the file as UTF-8";
  } else if (mentions("escape sequence") || mentions("unicode scalar sequence")) {
    advice = "; put text that has backslashes in single quotes";
  }
  throw Failure({Status::invalid, "this is not valid TOML: " + cause + advice, {file, error.source().begin.line}});
}

std::optional<Value> to_value(const toml::node& node) {
  if (const auto* flag = node.as_boolean()) return flag->get();
  if (const auto* whole = node.as_integer()) return whole->get();
  if (const auto* real = node.as_floating_point()) return real->get();
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* list = node.as_array()) return to_list(*list);
  return std::nullopt;
}

}  // namespace

TomlTable TomlTable::parse(std::string_view bytes, std::string file) {
  toml::table top = parse_text(detail::prepare_toml(bytes, file), file);
  const auto document = std::make_shared<const Place::Document>(Place::Document{std::move(top), std::move(file)});
  return TomlTable(std::make_shared<const Place>(Place{document, document->top}));
}

Location TomlTable::location(std::string_view key) const {
  const toml::node* node = place_->table.get(key);
  return {place_->document->file, (node != nullptr ? *node : place_->table).source().begin.line};
}

bool TomlTable::has(std::string_view key) const { return place_->table.contains(key); }

void TomlTable::reject(std::string_view key, std::string message) const {
  throw Failure({Status::invalid, std::move(message), location(key)});
}

void TomlTable::require(std::string_view key, std::string_view example) const {
  if (has(key)) return;
  for (const std::string& other : keys()) {
    if (fold_name(other) == key)
      reject(other, in_quotes(other) + " must be written " + in_quotes(key) + ", in lower case");
  }
  reject(key, (in_quotes(key) + " is missing; add a line such as ").append(key).append(" = ").append(example));
}

void TomlTable::check_format(std::int64_t newest) const {
  if (const auto format = integer("format", 1, INT32_MAX); format > newest) {
    reject("format", "format " + std::to_string(*format) + " needs a later version of Wayside; this one reads " +
                         std::to_string(newest));
  }
}

bool TomlTable::boolean(std::string_view key, bool otherwise) const {
  const toml::node* node = place_->table.get(key);
  if (node == nullptr) return otherwise;
  if (!node->is_boolean()) reject(key, in_quotes(key) + " must be true or false, without quotes");
  return node->as_boolean()->get();
}

std::optional<std::int64_t> TomlTable::integer(std::string_view key, std::int64_t min, std::int64_t max) const {
  const toml::node* node = place_->table.get(key);
  if (node == nullptr) return std::nullopt;
  const auto* whole = node->as_integer();
  if (whole == nullptr || whole->get() < min || whole->get() > max) {
    reject(key, in_quotes(key) + " must be a whole number from " + std::to_string(min) + " to " + std::to_string(max));
  }
  return whole->get();
}

std::optional<double> TomlTable::number(std::string_view key) const {
  const toml::node* node = place_->table.get(key);
  if (node == nullptr) return std::nullopt;
  if (!node->is_number()) reject(key, in_quotes(key) + " must be a number");
  return node->is_integer() ? static_cast<double>(node->as_integer()->get()) : node->as_floating_point()->get();
}

std::string TomlTable::text(std::string_view key) const {
  const toml::node* node = place_->table.get(key);
  if (node == nullptr) return {};
  if (!node->is_string()) reject(key, in_quotes(key) + " must be text in quotes");
  return node->as_string()->get();
}

Texts TomlTable::texts(std::string_view key) const {
  const toml::node* node = place_->table.get(key);
  if (node == nullptr) return {};
  if (const auto* one = node->as_string()) return {one->get()};
  const auto* list = node->as_array();
  if (list == nullptr || (!list->empty() && !list->is_homogeneous(toml::node_type::string))) {
    reject(key, in_quotes(key) + R"( must be a list of texts, such as ["a", "b"])");
  }
  Texts texts;
  texts.reserve(list->size());
  for (const toml::node& item : *list) texts.push_back(item.as_string()->get());
  return texts;
}

std::optional<Value> TomlTable::value(std::string_view key) const {
  const toml::node* node = place_->table.get(key);
  if (node == nullptr) return std::nullopt;
  auto converted = to_value(*node);
  if (!converted) {
    reject(key, in_quotes(key) +
                    " must be true, false, a number, text, a list of texts or of numbers, or a list of "
                    "equally long lists of numbers");
  }
  return converted;
}

std::optional<TomlTable> TomlTable::table(std::string_view key) const {
  const toml::node* node = place_->table.get(key);
  if (node == nullptr) return std::nullopt;
  if (!node->is_table()) reject(key, in_quotes(key) + " must be a table, begun by a line in single square brackets");
  return place_->inner(*node);
}

std::vector<TomlTable> TomlTable::tables(std::string_view key) const {
  const toml::node* node = place_->table.get(key);
  if (node == nullptr) return {};
  if (node->is_table()) return {place_->inner(*node)};
  if (!node->is_array_of_tables())
    reject(key, in_quotes(key) + " must be a table, begun by the line [[" + std::string(key) + "]]");
  std::vector<TomlTable> list;
  for (const toml::node& item : *node->as_array()) list.push_back(place_->inner(item));
  return list;
}

Texts TomlTable::keys() const {
  Texts names;
  names.reserve(place_->table.size());
  for (const auto& [key, node] : place_->table) names.emplace_back(key.str());
  return names;
}

Parameters TomlTable::parameters() const {
  Parameters all;
  for (const std::string& key : keys()) {
    if (!place_->table.get(key)->is_table()) {
      all.set(key, *value(key));
      continue;
    }
    for (const auto& [name, inner] : table(key)->parameters()) {
      all.set(name == "source" ? key : (key + '.').append(name), inner);
    }
  }
  return all;
}

std::vector<Diagnostic> TomlTable::unknown_keys(std::initializer_list<std::string_view> known) const {
  std::vector<Diagnostic> found;
  for (const auto& [key, node] : place_->table) {
    if (std::find(known.begin(), known.end(), key.str()) != known.end()) continue;
    found.push_back(
        {Severity::warning, "unknown key " + in_quotes(key.str()) + suggestion(key.str(), known), location(key.str())});
  }
  return found;
}

void TomlTable::allow_only(std::initializer_list<std::string_view> known) const {
  if (const auto unknown = unknown_keys(known); !unknown.empty()) {
    throw Failure({Status::invalid, unknown.front().message, unknown.front().location});
  }
}

}  // namespace wayside
