#include "preprocessor.hpp"

#include <unordered_map>

#include <wayside/sdk/bve.hpp>

#include "directives.hpp"

namespace bve_route {

namespace {

class Preprocessor {
 public:
  Preprocessor(v1::IHost& host, Problems& problems, const Request& request, const Folders& folders)
      : host_(host),
        problems_(problems),
        folders_(folders),
        options_{request.parameters.text("encoding"), {folders.objects, folders.sounds, folders.route}},
        directives_(problems, request.parameters, host.limit(Limit::file_bytes)),
        script_{dialect_of(request.source)},
        syntax_(script_.dialect == Dialect::rw
                    ? rw_syntax(script_.expanded, problems, request.parameters.boolean("compatibility", true))
                    : csv_syntax(script_.expanded)) {}

  Script run(std::string_view path) && {
    read(open(path).value(), 0, 1);
    for (const Condition& unclosed : conditions_) problems_.error(unclosed.place, "this $If has no $EndIf()");
    script_.description = syntax_->finish();
    return std::move(script_);
  }

 private:
  /// What one more inclusion of a file costs beyond its text, so that empty files cannot multiply for free.
  static constexpr std::size_t inclusion_bytes = 64;

  struct File {
    std::string_view text;
    std::uint32_t number = 0;
    bool being_read = false;
    bool was_read = false;
  };
  struct Condition {
    Place place;
    bool keeping = false;
    bool settled = false;  ///< No later branch can be kept.
  };

  Result<std::reference_wrapper<File>> open(std::string_view path) {
    if (const auto known = files_.find(std::string(path)); known != files_.end()) return std::ref(known->second);
    auto file = sdk::read_text(host_, path, options_);
    if (!file) return file.error();
    script_.files.push_back(*std::move(file));
    std::string_view text = script_.files.back().text;
    if (text.find('\0') != std::string_view::npos) {
      std::string& clean = script_.expanded.emplace_back(text);
      std::erase(clean, '\0');
      text = clean;
    }
    return std::ref(files_[std::string(path)] = {text, problems_.add_file(path)});
  }

  void read(File& file, double offset, std::uint64_t depth) {
    file.being_read = file.was_read = true;
    std::vector<std::string_view> expressions;
    for (const sdk::Line& line : sdk::Lines(file.text)) {
      expressions.clear();
      syntax_->split(line.text, expressions);
      for (const std::string_view text : expressions) add({text, {file.number, line.number}, offset}, depth);
    }
    file.being_read = false;
  }

  void add(const Expression& expression, std::uint64_t depth) {
    if (++seen_ % 4096 == 0) check_progress(expression.place);
    if (expression.text.empty() || expression.text.front() == ';') return;
    if (expression.text.find('$') != std::string_view::npos) {
      expand(expression, depth);
    } else if (keeping()) {
      keep(expression);
    }
  }

  void keep(Expression expression) {
    expression.text = syntax_->respell(expression.text, expression.place);
    if (!expression.text.empty()) script_.expressions.push_back(expression);
  }

  void check_progress(Place place) {
    host_.check_cancelled().value();
    host_.check_limit(Limit::placements, script_.expressions.size(), "route commands", problems_.locate(place)).value();
  }

  [[nodiscard]] bool keeping() const { return conditions_.empty() || conditions_.back().keeping; }

  void expand(Expression expression, std::uint64_t depth) {
    const Directive leading = directive_at(expression.text);
    if (is_conditional(leading)) {
      branch(leading, expression);
    } else if (keeping() && leading == Directive::include) {
      include(directives_.arguments(expression.text, expression.place), expression, depth);
    } else if (keeping()) {
      expression.text = sdk::trim(script_.expanded.emplace_back(directives_.expand(expression.text, expression.place)));
      if (!expression.text.empty() && expression.text.front() != ';') keep(expression);
    }
  }

  void branch(Directive directive, const Expression& expression) {
    if (directive == Directive::start_if) conditions_.push_back({expression.place, false, !keeping()});
    if (conditions_.empty()) {
      problems_.error(expression.place, sdk::quote(expression.text) + " has no $If before it; skipped");
    } else if (directive == Directive::end_if) {
      conditions_.pop_back();
    } else {
      Condition& condition = conditions_.back();
      condition.keeping = !condition.settled && (directive == Directive::otherwise || holds(expression));
      condition.settled = condition.settled || condition.keeping;
    }
  }

  bool holds(const Expression& condition) {
    const std::string text = directives_.arguments(condition.text, condition.place);
    const auto value = sdk::bve::loose_number(text);
    if (!value) problems_.error(condition.place, "the condition " + sdk::quote(text) + " is no number; taken as 0");
    return value.value_or(0) != 0;
  }

  /// One of `file; weight; file; weight...`.
  std::string_view draw_file(std::string_view arguments, Place place) {
    std::vector<std::string_view> names;
    std::vector<double> weights;
    while (!arguments.empty()) {
      names.push_back(sdk::take_field(arguments, ';'));
      const std::string_view text = sdk::take_field(arguments, ';');
      double weight = text.empty() ? 1 : sdk::bve::loose_number(text).value_or(0);
      if (weight <= 0) {
        problems_.error(place, "$Include: the weight " + sdk::quote(text) + " is not a number above 0; taken as 1");
        weight = 1;
      }
      weights.push_back(weight);
    }
    return names.empty() ? std::string_view() : names[directives_.draw(weights)];
  }

  Result<std::reference_wrapper<File>> find(std::string_view name) {
    if (name.empty()) return failed("it names no file");
    auto known = names_.find(std::string(name));
    if (known == names_.end()) {
      const auto entry = sdk::bve::find_in(host_, folders_.route, name);
      known = names_.emplace(name, entry ? open(entry->path()) : entry.error()).first;
    }
    return known->second;
  }

  void include(const std::string& arguments, const Expression& from, std::uint64_t depth) {
    const auto skip = [&](const std::string& why) { problems_.error(from.place, "$Include: " + why + "; skipped"); };
    std::string_view offset_text = draw_file(arguments, from.place);
    const std::string_view name = sdk::take_field(offset_text, ':');
    const auto offset = offset_text.empty() ? 0.0 : sdk::parse_number(offset_text);
    if (!offset) return skip("the offset " + sdk::quote(offset_text) + " is no number");

    const auto found = find(name);
    if (found.status() == Status::cancelled) throw Failure(found.error());
    if (!found) return skip(explain(found.error(), name));
    File& file = *found;
    if (file.being_read) return skip(sdk::quote(name) + " includes itself, which would never end");
    if (const auto room = host_.check_limit(Limit::depth, depth + 1, "levels of including"); !room) {
      return skip(room.error().message);
    }
    if (file.was_read) directives_.charge(file.text.size() + inclusion_bytes, from.place);
    read(file, from.offset + *offset, depth + 1);
  }

  v1::IHost& host_;
  Problems& problems_;
  const Folders& folders_;
  sdk::TextOptions options_;
  Directives directives_;
  Script script_;
  std::unique_ptr<Syntax> syntax_;
  std::unordered_map<std::string, File> files_;
  std::unordered_map<std::string, Result<std::reference_wrapper<File>>> names_;
  std::vector<Condition> conditions_;
  std::uint64_t seen_ = 0;
};

}  // namespace

Script preprocess(v1::IHost& host, Problems& problems, const Request& request, const Folders& folders) {
  return Preprocessor(host, problems, request, folders).run(request.source);
}

}  // namespace bve_route
