// From TOML to a Recipe. Everything that can be known without running a step is checked here.
#include <toml++/toml.h>

#include <wayside/spelling.hpp>

#include "recipe.hpp"

namespace wayside::recipe {

namespace {

constexpr std::int64_t newest_format = 1;

std::uint32_t line_of(const toml::node& node) { return node.source().begin.line; }

std::string quoted(std::string_view name) { return std::string("'").append(name).append("'"); }

void allow_only(const toml::table& table, std::initializer_list<std::string_view> keys) {
  for (const auto& [key, node] : table) {
    if (std::find(keys.begin(), keys.end(), key.str()) != keys.end()) continue;
    reject(key.source().begin.line, "unknown key " + quoted(key.str()) + suggestion(key.str(), keys));
  }
}

std::string text_of(const toml::table& table, std::string_view key) {
  const toml::node* node = table.get(key);
  if (node == nullptr) return {};
  if (!node->is_string() || node->as_string()->get().empty())
    reject(line_of(*node), quoted(key) + " must be some text in quotes");
  return node->as_string()->get();
}

std::optional<double> to_number(const toml::node& node) {
  if (const auto* whole = node.as_integer()) return static_cast<double>(whole->get());
  const auto* real = node.as_floating_point();
  return real != nullptr && std::isfinite(real->get()) ? std::optional(real->get()) : std::nullopt;
}

double number_of(const toml::table& table, std::string_view key, double otherwise) {
  const toml::node* node = table.get(key);
  if (node != nullptr && !to_number(*node))
    reject(line_of(*node), quoted(key) + " must be a finite number, without quotes");
  return node != nullptr ? *to_number(*node) : otherwise;
}

Numbers to_numbers(const toml::array& list, std::string_view key) {
  Numbers numbers;
  const auto add = [&](const toml::node& item) {
    if (!to_number(item))
      reject(line_of(item), quoted(key) + " must be a list of texts, of finite numbers, or of lists of those numbers");
    numbers.values.push_back(*to_number(item));
  };
  if (!list.is_homogeneous(toml::node_type::array)) {
    std::for_each(list.begin(), list.end(), add);
    return numbers;
  }
  numbers.columns = static_cast<std::uint32_t>(list.front().as_array()->size());
  for (const toml::node& row : list) {
    const toml::array& cells = *row.as_array();
    if (cells.empty() || cells.size() != numbers.columns)
      reject(line_of(row), "the lists in " + quoted(key) + " must be equally long, and not empty");
    std::for_each(cells.begin(), cells.end(), add);
  }
  return numbers;
}

Value to_value(const toml::node& node, std::string_view key) {
  if (const auto* flag = node.as_boolean()) return flag->get();
  if (const auto* whole = node.as_integer()) return whole->get();
  if (const auto real = to_number(node)) return *real;
  if (const auto* text = node.as_string()) return text->get();
  const auto* list = node.as_array();
  if (list == nullptr) reject(line_of(node), quoted(key) + " must be true, false, a finite number, text or a list");
  if (!list->is_homogeneous(toml::node_type::string)) return to_numbers(*list, key);
  Texts texts;
  for (const toml::node& item : *list) texts.push_back(item.as_string()->get());
  return texts;
}

std::vector<const toml::table*> tables_of(const toml::table& top, std::string_view key) {
  const toml::node* node = top.get(key);
  if (node == nullptr) return {};
  if (!node->is_array_of_tables())
    reject(line_of(*node),
           "begin each " + std::string(key) + " with the line [[" + std::string(key) + "]], in double brackets");
  std::vector<const toml::table*> tables;
  for (const toml::node& each : *node->as_array()) tables.push_back(each.as_table());
  return tables;
}

class Reader {
 public:
  Recipe read(const toml::table& top) {
    const toml::node* format = top.get("format");
    if (format != nullptr && format->value_exact<std::int64_t>() > newest_format) {
      reject(line_of(*format), "this format of recipe needs a later version of Wayside; this one reads format 1");
    }
    allow_only(top, {"format", "title", "step", "place"});
    if (format == nullptr || format->value_exact<std::int64_t>() != newest_format) {
      reject(format != nullptr ? line_of(*format) : 1, "a recipe begins with the line: format = 1");
    }

    Recipe recipe{text_of(top, "title")};
    const auto steps = tables_of(top, "step");
    for (const toml::table* step : steps) {
      std::string name = text_of(*step, "name");
      if (!name.empty() && std::find(names_.begin(), names_.end(), name) != names_.end()) {
        reject(line_of(*step->get("name")), "an earlier step is named " + quoted(name) + " too");
      }
      names_.push_back(std::move(name));
    }
    for (const toml::table* step : steps) recipe.steps.push_back(read_step(*step));
    for (const toml::table* place : tables_of(top, "place")) recipe.placings.push_back(read_placing(*place));
    return recipe;
  }

 private:
  [[nodiscard]] Link read_link(const toml::table& table) const {
    allow_only(table, {"step", "layer"});
    const std::string name = text_of(table, "step");
    const auto found = std::find(names_.begin(), names_.end(), name);
    if (found == names_.end()) {
      Texts named = names_;
      std::erase(named, "");
      reject(line_of(table), "no step is named " + quoted(name) + suggestion(name, named));
    }
    return {static_cast<std::size_t>(found - names_.begin()), text_of(table, "layer"), line_of(table)};
  }

  /// A table is a link, or else a `source` with parameters for loading that, which go under dotted names.
  void add_setting(std::vector<Setting>& settings, const std::string& name, const toml::node& node) const {
    const auto* table = node.as_table();
    if (table == nullptr) {
      settings.push_back({name, to_value(node, name), line_of(node)});
    } else if (table->contains("step") && !table->contains("source")) {
      settings.push_back({name, read_link(*table), line_of(node)});
    } else if (table->contains("source")) {
      for (const auto& [key, inner] : *table)
        add_setting(settings, key == "source" ? name : name + "." + std::string(key.str()), inner);
    } else {
      reject(line_of(node),
             quoted(name) + R"( needs a 'step' or a 'source', as in { step = "ground" } or { source = "alps.hgt" })");
    }
  }

  [[nodiscard]] Step read_step(const toml::table& table) const {
    allow_only(table, {"name", "load", "generate", "as", "plugin", "merge", "parameters"});
    const bool loads = table.contains("load");
    if (loads == table.contains("generate"))
      reject(line_of(table), R"(a step needs either load = "FILE" or generate = "NAME")");
    if (!loads && table.contains("as"))
      reject(line_of(*table.get("as")), "'as' names the kind of a file, and this step loads none");
    Step step{text_of(table, "name"), line_of(*table.get(loads ? "load" : "generate"))};
    step.request = {.source = text_of(table, "load"),
                    .kind = text_of(table, loads ? "as" : "generate"),
                    .plugin = text_of(table, "plugin")};
    if (const toml::node* merge = table.get("merge")) {
      step.merge = merge->value_exact<bool>();
      if (!step.merge) reject(line_of(*merge), "'merge' must be true or false, without quotes");
    }
    if (const toml::node* parameters = table.get("parameters")) {
      if (!parameters->is_table())
        reject(line_of(*parameters), "'parameters' must be a table, begun by the line [step.parameters]");
      for (const auto& [key, node] : *parameters->as_table()) add_setting(step.settings, std::string(key.str()), node);
    }
    return step;
  }

  [[nodiscard]] std::variant<Request, Link> read_object(const toml::node& node) const {
    std::vector<Setting> settings;
    add_setting(settings, "object", node);
    Request request;
    for (const Setting& setting : settings) {
      const Value* value = std::get_if<Value>(&setting.value);
      if (setting.name == "object" && value == nullptr) return std::get<Link>(setting.value);
      if (value == nullptr)
        reject(setting.line, "a placed file cannot take from a step; load it in a step of its own, and place that");
      if (setting.name != "object") {
        request.parameters.set(setting.name.substr(setting.name.find('.') + 1), *value);
      } else if (const auto* path = value->get<std::string>()) {
        request.source = *path;
      }
    }
    if (request.source.empty())
      reject(line_of(node), R"('object' must be a file's name in quotes, or { step = "NAME" })");
    return request;
  }

  [[nodiscard]] Placing read_placing(const toml::table& table) const {
    allow_only(table, {"object", "at", "yaw", "scale"});
    const toml::node* object = table.get("object");
    const toml::node* at = table.get("at");
    if (object == nullptr || at == nullptr)
      reject(line_of(table), R"(a place needs an object and a position, as in object = "hut.b3d" and at = [10, 20])");
    Placing placing{read_object(*object),       at->is_array() ? to_numbers(*at->as_array(), "at") : Numbers(),
                    number_of(table, "yaw", 0), number_of(table, "scale", 1),
                    line_of(*object),           line_of(*at)};
    if (placing.at.columns == 1 && at->is_array() && !at->as_array()->is_homogeneous(toml::node_type::array)) {
      placing.at.columns = static_cast<std::uint32_t>(placing.at.values.size());
    }
    if (placing.at.columns != 2 && placing.at.columns != 3)
      reject(line_of(*at), "'at' must be [x, z] on the ground, [x, y, z], or a list of either");
    if (placing.scale <= 0) reject(line_of(*table.get("scale")), "'scale' must be above 0");
    return placing;
  }

  Texts names_;
};

}  // namespace

Recipe read_recipe(std::string_view text) {
  // TOML knows LF and CRLF, but not a CR alone.
  std::string lines(text);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (lines[i] == '\r' && (i + 1 == lines.size() || lines[i + 1] != '\n')) lines[i] = '\n';
  }
  try {
    return Reader().read(toml::parse(lines));
  } catch (const toml::parse_error& error) {
    reject(error.source().begin.line, "this is not valid TOML: " + std::string(error.description()));
  }
}

}  // namespace wayside::recipe
