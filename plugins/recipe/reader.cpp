// From TOML to a Recipe. Everything that can be known without running a step is checked here.
#include <map>

#include <toml++/toml.h>

#include <wayside/spelling.hpp>

#include "recipe.hpp"

namespace wayside::recipe {

namespace {

constexpr std::int64_t newest_format = 1;
constexpr std::size_t most_settings = 1000;
constexpr double farthest = 1e9;  // In metres. It also bounds a scale.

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

/// A plain list of `count` numbers, or none if the key is absent.
std::vector<double> list_of(const toml::table& table, std::string_view key, std::size_t count, std::string_view form) {
  const toml::node* node = table.get(key);
  if (node == nullptr) return {};
  const toml::array* list = node->as_array();
  std::vector<double> values;
  for (std::size_t i = 0; list != nullptr && list->size() == count && i < count; ++i) {
    if (const auto number = to_number((*list)[i]); number && std::abs(*number) <= farthest) values.push_back(*number);
  }
  if (values.size() != count) reject(line_of(*node), quoted(key) + " must be " + std::string(form) + ", within 1e9 m");
  return values;
}

std::optional<double> yaw_of(const toml::table& table) {
  if (!table.contains("yaw")) return std::nullopt;
  return std::fmod(number_of(table, "yaw", 0), 360) * std::numbers::pi / 180;
}

std::optional<Move> read_move(const toml::table& step) {
  const auto at = list_of(step, "at", 3, "[x, y, z]");
  const auto yaw = yaw_of(step);
  if (at.empty() && !yaw) return std::nullopt;
  return Move{at.empty() ? Vec3d() : Vec3d{at[0], at[1], at[2]}, yaw.value_or(0),
              line_of(*step.get(yaw ? "yaw" : "at"))};
}

Numbers read_positions(const toml::node& node) {
  const toml::array* list = node.as_array();
  Numbers at = list != nullptr ? to_numbers(*list, "at") : Numbers();
  if (list != nullptr && !list->is_homogeneous(toml::node_type::array)) {
    at.columns = static_cast<std::uint32_t>(at.values.size());
  }
  if (at.columns != 2 && at.columns != 3)
    reject(line_of(node), "'at' must be [x, z] on the ground, [x, y, z], or a list of either");
  if (std::any_of(at.values.begin(), at.values.end(), [](double value) { return std::abs(value) > farthest; }))
    reject(line_of(node), "'at' must be within 1e9 m");
  return at;
}

Scatter read_scatter(const toml::node& node) {
  if (!node.is_table() || !node.as_table()->contains("count"))
    reject(line_of(node), "'scatter' must be a table with a count, as in scatter = { count = 100 }");
  const toml::table& table = *node.as_table();
  allow_only(table, {"count", "seed", "area", "heights", "max_grade", "clearance", "variation"});
  const auto whole = [&](std::string_view key, std::uint64_t otherwise) {
    if (!table.contains(key)) return otherwise;
    const std::int64_t value = table.get(key)->value_exact<std::int64_t>().value_or(-1);
    if (value < 0) reject(line_of(*table.get(key)), quoted(key) + " must be a whole number, 0 or more");
    return static_cast<std::uint64_t>(value);
  };
  const auto below = [&](std::string_view key, double bound, std::string_view spelt, double& value) {
    value = number_of(table, key, value);
    if (value < 0 || value >= bound)
      reject(line_of(*table.get(key)), quoted(key) + " must be 0 or more, and below " + std::string(spelt));
  };
  const auto range = [](double one, double other) { return Range{std::min(one, other), std::max(one, other)}; };

  Scatter scatter{whole("count", 0), whole("seed", 1)};
  if (const auto area = list_of(table, "area", 4, "two corners, [x, z, x, z]"); !area.empty()) {
    scatter.x = range(area[0], area[2]);
    scatter.z = range(area[1], area[3]);
  }
  if (const auto heights = list_of(table, "heights", 2, "[lowest, highest]"); !heights.empty()) {
    scatter.heights = range(heights[0], heights[1]);
  }
  below("max_grade", farthest, "1e9", scatter.max_grade);
  below("clearance", farthest, "1e9", scatter.clearance);
  below("variation", 1, "1", scatter.variation);
  return scatter;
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
    std::size_t count = 0;
    for (const toml::table* step : steps) {
      const std::string name = text_of(*step, "name");
      if (!name.empty() && !names_.emplace(name, count).second) {
        reject(line_of(*step->get("name")), "an earlier step is named " + quoted(name) + " too");
      }
      ++count;
    }
    for (const toml::table* step : steps) recipe.steps.push_back(read_step(*step, recipe.steps.size()));
    for (const toml::table* place : tables_of(top, "place")) recipe.placings.push_back(read_placing(*place));
    return recipe;
  }

 private:
  [[nodiscard]] Link read_link(const toml::table& table) const {
    allow_only(table, {"step", "layer"});
    const std::string name = text_of(table, "step");
    const auto found = names_.find(name);
    if (found == names_.end()) {
      Texts named;
      for (const auto& each : names_) named.push_back(each.first);
      reject(line_of(table), "no step is named " + quoted(name) + suggestion(name, named));
    }
    return {found->second, text_of(table, "layer"), line_of(table)};
  }

  /// A table is a link, or else a `source` with parameters for loading that, which go under dotted names.
  void add_setting(std::vector<Setting>& settings, const std::string& name, const toml::node& node) const {
    if (settings.size() == most_settings)
      reject(line_of(node), "there may be at most " + std::to_string(most_settings) + " parameters here");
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

  [[nodiscard]] Step read_step(const toml::table& table, std::size_t index) const {
    allow_only(table, {"name", "load", "generate", "as", "plugin", "parameters", "layer", "at", "yaw", "merge"});
    const bool loads = table.contains("load");
    if (loads == table.contains("generate"))
      reject(line_of(table), R"(a step needs either load = "FILE" or generate = "NAME")");
    if (!loads && table.contains("as"))
      reject(line_of(*table.get("as")), "'as' names the kind of a file, and this step loads none");
    Step step{text_of(table, "name"), line_of(*table.get(loads ? "load" : "generate"))};
    step.request = {.source = text_of(table, "load"),
                    .kind = text_of(table, loads ? "as" : "generate"),
                    .plugin = text_of(table, "plugin")};
    if (const toml::node* layer = table.get("layer")) step.only = Link{index, text_of(table, "layer"), line_of(*layer)};
    step.move = read_move(table);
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
    allow_only(table, {"object", "at", "scatter", "yaw", "scale"});
    const toml::node* object = table.get("object");
    const toml::node* at = table.get("at");
    const toml::node* scattered = table.get("scatter");
    if (at != nullptr && scattered != nullptr) reject(line_of(*scattered), "a place takes 'at' or 'scatter', not both");
    if (object == nullptr || (at == nullptr && scattered == nullptr))
      reject(line_of(table), R"(a place needs an object and a position, as in object = "hut.b3d" and at = [10, 20])");
    using Where = std::variant<Numbers, Scatter>;
    Placing placing{.object = read_object(*object),
                    .where = at != nullptr ? Where(read_positions(*at)) : Where(read_scatter(*scattered)),
                    .yaw = yaw_of(table),
                    .scale = number_of(table, "scale", 1),
                    .line = line_of(*object),
                    .where_line = line_of(at != nullptr ? *at : *scattered)};
    if (placing.scale <= 0 || placing.scale > farthest)
      reject(line_of(*table.get("scale")), "'scale' must be above 0, and at most 1e9");
    return placing;
  }

  std::map<std::string, std::size_t> names_;
};

}  // namespace

Recipe read_recipe(std::string_view text) {
  try {
    return Reader().read(toml::parse(text));
  } catch (const toml::parse_error& error) {
    reject(error.source().begin.line, "this is not valid TOML: " + std::string(error.description()));
  }
}

}  // namespace wayside::recipe
