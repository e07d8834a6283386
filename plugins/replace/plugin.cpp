#include <mutex>

#include <wayside/plugin.hpp>

#include "table.hpp"

namespace wayside::replace {

namespace {

class Replace final : public v2::IPlugin {
  Result<void> probe(v2::IHost& host, const Request& request) override {
    (void)rule_for(host, request);
    // When all kinds compete, the file itself says which it is.
    return request.guessing ? host.probe_next(request) : Result<void>();
  }

  Result<Content> load(v2::IHost& host, const Request& request) override {
    const Rule rule = rule_for(host, request);
    host.report({Severity::note, request.source + " is replaced by " + rule.with, rule.location});
    return host.load_next(redirected(request, rule));
  }

  Result<Parameters> describe(v2::IHost& host, const Request& request) override {
    return host.describe_next(redirected(request, rule_for(host, request)));
  }

  /// The generator `review`, which `wayside check` runs at its end.
  Result<Content> generate(v2::IHost& host, const Request& request) override {
    const auto table = table_for(host, request);
    if (!table) return declined("no table is given");
    std::vector<bool> used(table->rules().size());
    for (const std::string& file : request.parameters.texts("files")) {
      for (const Rule* rule : table->rules_for(file))
        used[static_cast<std::size_t>(rule - table->rules().data())] = true;
    }
    for (std::size_t i = 0; i < used.size(); ++i) {
      const Rule& rule = table->rules()[i];
      if (!host.find(rule.with)) host.report(missing(rule).diagnostic());
      if (!used[i]) host.warn("the rule for '" + rule.match + "' matched nothing", rule.location);
    }
    return Parameters{{"unmatched", std::count(used.begin(), used.end(), false)}}.seal(host);
  }

  static Error missing(const Rule& rule) {
    return failed("there is no file " + rule.with + " to replace with", rule.location);
  }

  /// The use keeps its other parameters, such as its colour key.
  static Request redirected(Request request, const Rule& rule) {
    // The nearest key mends the palette of one sort of file, and would take a colour from another.
    const auto extension = [](std::string_view path) { return fold_name(path.substr(path.rfind('.') + 1)); };
    if (extension(request.source) != extension(rule.with)) request.parameters.erase("color_key_match");
    request.source = rule.with;
    request.input = {};
    request.guessing = false;
    request.parameters.erase("replace");
    return request;
  }

  /// The first that matches and gives the right kind, since a pattern such as `trees/*` matches objects and their
  /// textures alike. Throws Failure, which is Status::declined if there is none.
  Rule rule_for(v2::IHost& host, const Request& request) {
    const auto table = table_for(host, request);
    std::string reason = "no rule matches it";
    for (const Rule* rule : table ? table->rules_for(request.source) : std::vector<const Rule*>()) {
      const Result<void> taken = host.probe_next(redirected(request, *rule));
      if (taken.status() == Status::not_found) throw Failure(missing(*rule));
      if (taken.status() != Status::declined) return taken.value(), *rule;
      reason = std::string(file_name(rule->with)) + " is no " + request.kind;
    }
    throw Failure(declined(reason));
  }

  /// Null for `replace=""`. Each call reads the table, so that its result depends on it, but it is parsed again
  /// only if it has changed.
  std::shared_ptr<const Table> table_for(v2::IHost& host, const Request& request) {
    const std::string path(request.parameters.text("replace"));
    if (path.empty()) return nullptr;
    const Bytes text = *host.read(path);
    const std::scoped_lock lock(mutex_);
    Parsed& known = tables_[path];
    if (!known.table || text.chars() != known.text) {
      known = {std::string(text.chars()), std::make_shared<const Table>(text.chars(), path)};
    }
    return known.table;
  }

  struct Parsed {
    std::string text;
    std::shared_ptr<const Table> table;
  };
  std::mutex mutex_;
  std::map<std::string, Parsed> tables_;  // By path.
};

}  // namespace

}  // namespace wayside::replace

WAYSIDE_PLUGIN(wayside::replace::Replace)
