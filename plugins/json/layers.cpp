// The layers of a report. This plugin knows none by name: generators and declarations say what each holds.
#include <set>

#include <wayside/equality.hpp>
#include <wayside/types.hpp>

#include "section.hpp"

namespace wayside::json {

namespace {

struct Layer {
  Content content;
  TypeDeclaration declaration;
};

/// What layers hold of their own, by type. Water routes hold their map, and report it with the neighbours that they
/// add.
std::multimap<std::string_view, Content> held_by(std::span<const Layer> layers) {
  std::multimap<std::string_view, Content> held;
  for (const Layer& layer : layers) {
    for (const ChildDeclaration& declared : layer.declaration.declared_children()) {
      const Content child = layer.content.child(declared.name());
      if (child && declared.built_in() && declared.single()) held.emplace(child.type(), child);
    }
  }
  return held;
}

/// The content itself, and then its layers in their declared order.
std::vector<Layer> layers_of(v1::IHost& host, const Content& content) {
  std::vector<Layer> all{{content, declaration_of(host, content.type())}};
  for (const Content& layer : content.child_list("layer")) all.push_back({layer, declaration_of(host, layer.type())});
  const auto held = held_by(std::span(all).subspan(1));
  std::vector<Layer> kept;
  for (const Layer& layer : all) {
    host.check_cancelled().value();
    const auto [first, last] = held.equal_range(layer.content.type());
    const auto is_this = [&](const auto& each) { return equal_content(each.second, layer.content); };
    if (kept.empty() || std::none_of(first, last, is_this)) kept.push_back(layer);
  }
  std::stable_sort(kept.begin() + 1, kept.end(),
                   [](const Layer& a, const Layer& b) { return a.declaration.order() < b.declaration.order(); });
  return kept;
}

Json to_json(const Value& value) {
  if (const auto* numbers = value.get<Numbers>()) {
    if (numbers->columns == 1) return numbers->values;
    Json rows = Json::array();
    for (std::size_t i = 0; i < numbers->rows(); ++i) {
      rows.push_back(std::vector(numbers->row(i).begin(), numbers->row(i).end()));
    }
    return rows;
  }
  if (const auto* flag = value.get<bool>()) return *flag;
  if (const auto* whole = value.get<std::int64_t>()) return *whole;
  if (const auto* real = value.get<double>()) return *real;
  if (const auto* text = value.get<std::string>()) return *text;
  if (const auto* texts = value.get<Texts>()) return *texts;
  return value.get<Content>()->type();
}

bool is_list_name(std::string_view name) {
  constexpr std::array<std::string_view, 8> taken{"file",    "ok",          "kind",     "plugin",
                                                  "summary", "diagnostics", "controls", "cab"};
  return to_text(name).size() == name.size() + 2 && std::find(taken.begin(), taken.end(), name) == taken.end();
}

/// Whether a key of the summary can be the name of an integer parameter.
bool is_parameter_name(std::string_view key) {
  constexpr std::size_t longest = 1024;
  return !key.empty() && key.size() <= longest && !key.ends_with("[]");
}

class LayerReport {
 public:
  LayerReport(v1::IHost& host, const Parameters& parameters, Summary& summary, Lists& lists)
      : host_(host),
        parameters_(parameters),
        summary_(summary),
        lists_(parameters.boolean("lists") ? &lists : nullptr) {}

  void add(const Layer& layer, bool is_outermost) {
    add_sections(layer.content);
    const std::string name = unused_name(std::string(layer.content.type()));
    if (layer.declaration ? !layer.declaration.built_in() : !is_outermost) {
      // The key is this plugin's own, even if an earlier layer has a count of that name.
      Json& names = summary_["layers"];
      if (!names.is_array()) names = Json::array();
      names.push_back(name);
      add_declared(host_, layer.content, name, summary_, lists_);
    }

    Result<Content> made =
        generate_for(host_, "summary", layer.content, Parameters(parameters_).set("before", *counts_.seal(host_)));
    if (made.status() == Status::cancelled || made.status() == Status::over_limit) throw Failure(made.error());
    if (made.status() == Status::declined) return;
    const std::string problem = made ? take(*made, name) : made.error().message;
    if (problem.empty()) return;
    const std::string by = made || made.error().plugin.empty() ? "" : " by '" + made.error().plugin + "'";
    host_.error("the summary of the " + name + by + " failed: " + problem);
  }

 private:
  void add_sections(const Content& content) {
    for (const auto sections : {object_sections, train_sections}) {
      for (const Section& section : sections()) {
        if (!content.is(section.type)) continue;
        if (section.list != nullptr && lists_ != nullptr) section.list(host_, content, *lists_);
        Json facts = Json::object();
        section.summarize(host_, content, facts);
        merge(facts, {"width", "height"});
      }
    }
  }

  /// The type, and for later layers of it the type with `_2`, `_3` and so on.
  std::string unused_name(const std::string& type) {
    std::string name = type;
    while (!names_.insert(name).second) name = type + '_' + std::to_string(1 + ++repeats_[type]);
    return name;
  }

  /// Gives what is wrong with it, if anything.
  std::string take(const Content& made, const std::string& name) {
    if (made.is(Parameters::type_name)) {
      for (const auto& [key, value] : Parameters::from(made)) summary_[(name + '.').append(key)] = to_json(value);
      return {};
    }
    if (!made.is("summary.json"))
      return "it is of type '" + std::string(made.type()) + "', and not 'parameters' or 'summary.json'";
    const Json facts = made.text("facts").empty() ? Json::object() : Json::parse(made.text("facts"), nullptr, false);
    if (!facts.is_object()) return "its 'facts' is no JSON object";
    merge(facts, made.texts("fixed"));
    const auto names = made.texts("list.name");
    const auto lists = made.texts("list.items");
    for (std::size_t i = 0; lists_ != nullptr && i < lists.size(); ++i) {
      if (!is_list_name(names[i])) return "a list cannot be named '" + std::string(names[i]) + "'";
      if (!add_list(std::string(names[i]), lists[i])) return "'" + std::string(names[i]) + "' is no JSON list";
    }
    return {};
  }

  void merge(const Json& facts, const std::vector<std::string_view>& fixed) {
    for (const auto& [key, value] : facts.items()) {
      const bool is_new = !summary_.contains(key);
      Json& held = summary_[key];
      if (is_new) {
        held = value;
      } else if (held.is_number() && value.is_number() && std::find(fixed.begin(), fixed.end(), key) == fixed.end()) {
        const bool are_counts = held.is_number_unsigned() && value.is_number_unsigned();
        held = are_counts ? Json(held.get<std::uint64_t>() + value.get<std::uint64_t>())
                          : Json(held.get<double>() + value.get<double>());
      }
      if (held.is_number_integer() && is_parameter_name(key)) counts_.set(key, held.get<std::int64_t>());
    }
  }

  bool add_list(const std::string& name, std::string_view list) {
    constexpr std::string_view blank = " \t\r\n";
    const std::size_t start = list.find_first_not_of(blank);
    if (!Json::accept(list) || list[start] != '[') return false;
    std::string items(list.substr(start + 1, list.rfind(']') - start - 1));
    // A report is one line, and in JSON a line break can only be white space.
    std::erase_if(items, [](char c) { return c == '\n' || c == '\r'; });
    lists_->open(name);
    if (items.find_first_not_of(blank) != std::string::npos) lists_->add_items(items);
    return true;
  }

  v1::IHost& host_;
  const Parameters& parameters_;
  Summary& summary_;
  Lists* lists_;
  Parameters counts_;  // The whole numbers among the merged facts.
  std::set<std::string> names_;
  std::map<std::string, std::size_t> repeats_;
};

}  // namespace

void add_layers(v1::IHost& host, const Request& request, Summary& summary, Lists& lists) {
  LayerReport report(host, request.parameters, summary, lists);
  for (const Layer& layer : layers_of(host, request.input)) report.add(layer, layer.content == request.input);
}

}  // namespace wayside::json
