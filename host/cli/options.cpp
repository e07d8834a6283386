#include "cli/options.hpp"

#include <charconv>

#include <wayside/spelling.hpp>

#include "cli/json_lines.hpp"
#include "cli/terminal.hpp"
#include "platform/folders.hpp"

namespace wayside::cli {

namespace {

std::pair<std::string, std::string> split_at_equals(const std::string& option, const std::string& text,
                                                    const std::string& form) {
  const std::size_t equals = text.find('=');
  if (equals == 0 || equals == std::string::npos) throw WrongUsage(option + " takes " + form + ", not '" + text + "'");
  return {text.substr(0, equals), text.substr(equals + 1)};
}

void check_ids(const Host& host, const std::vector<std::string>& named) {
  std::vector<std::string> ids;
  for (const PluginInfo& plugin : host.plugins()) ids.push_back(plugin.id);
  for (const std::string& id : named) {
    if (std::find(ids.begin(), ids.end(), id) == ids.end()) {
      throw WrongUsage("there is no plugin '" + id + "'" + suggestion(id, ids));
    }
  }
}

}  // namespace

void Options::declare(Command& command) {
  command.option("--as", "KIND", kind, "Load as texture, sound, object, world, car, consist, heightfield, ...")
      .option("-p,--parameter", "KEY=VALUE", parameters, "Set a parameter; 'wayside plugins ID' lists them")
      .option("--plugins", "FOLDER", plugin_folders, "Look for plugins here first")
      .option("--use", "ID", use, "Ask only this plugin for the top-level request")
      .option("--disable", "ID", disabled, "Never ask this plugin")
      .option("--priority", "ID=N", priorities, "Give a plugin another priority; the highest is asked first")
      .option("--isolate", "ID", isolated, "Run this plugin, or 'all', in a process of its own")
      .option("--config", "FILE", configuration, "Read this in place of " + std::string(platform::usual_configuration))
      .option("--root", "FOLDER", root, "Let plugins read nothing outside this folder")
      .option("-j,--jobs", "N", jobs, "Use this many threads (default: one for each core)")
      .flag("--json", json, "Print JSON, one object on each line")
      .flag("-v,--verbose", verbose, "Also print notes, and what the host is doing")
      .flag("-q,--quiet", quiet, "Print no warnings and no progress");
}

std::unique_ptr<Host> Options::make_host() const {
  Configuration settings = *(configuration.empty() ? Configuration::read_users() : Configuration::read(configuration));
  if (jobs != 0) settings.limits.threads = jobs;
  std::vector<std::string> named = disabled;
  for (const std::string& id : disabled) settings.plugins[id].enabled = false;
  for (const std::string& id : isolated) {
    if (id == "all") {
      settings.isolate = true;
      for (auto& [other, plugin] : settings.plugins) plugin.isolate.reset();
    } else {
      settings.plugins[named.emplace_back(id)].isolate = true;
    }
  }
  for (const std::string& each : priorities) {
    const auto [id, digits] = split_at_equals("--priority", each, "ID=N");
    const char* end = digits.data() + digits.size();
    const auto [stop, error] = std::from_chars(digits.data(), end, settings.plugins[id].priority.emplace());
    if (stop != end || error != std::errc()) throw WrongUsage("--priority takes a whole number, not '" + digits + "'");
    named.push_back(id);
  }
  if (!root.empty() && native_file_system()->status(root).type != FileType::folder) {
    throw WrongUsage("--root takes a folder, and '" + root + "' is none");
  }

  HostOptions options{.plugin_folders = plugin_folders, .configuration = std::move(settings), .root = root};
  if (verbose) {
    // Diagnostics are printed from each report, in order, so only the host's own events are wanted here.
    options.log_level = LogLevel::debug;
    options.log = [](LogLevel level, std::string_view message) {
      if (level == LogLevel::debug) print_line(stderr, "wayside: " + std::string(message));
    };
  }
  auto host = std::make_unique<Host>(std::move(options));
  if (!named.empty()) check_ids(*host, named);
  for (const Diagnostic& problem : host->problems()) {
    if (shows(problem.severity)) print_line(stderr, line_for(problem));
  }
  return host;
}

Request Options::request(std::string source) const {
  Request request{.source = std::move(source), .kind = kind, .plugin = use};
  for (const std::string& each : parameters) {
    const auto [name, text] = split_at_equals("-p", each, "KEY=VALUE");
    const auto parsed = parse_parameter(name, text);
    if (!parsed) throw WrongUsage(parsed.error().message);
    for (const auto& [key, value] : *parsed) request.parameters.set(key, value);
  }
  return request;
}

bool Options::shows(Severity severity) const {
  return severity == Severity::error || (severity == Severity::warning ? !quiet : verbose);
}

int Options::print(const Account& account) const {
  if (account.cancelled()) {
    print_line(stderr, "wayside: cancelled");
    return exit_interrupted;
  }
  std::size_t hidden = 0;
  for (const Diagnostic& diagnostic : account.diagnostics) {
    if (shows(diagnostic.severity)) {
      print_line(stderr, line_for(diagnostic));
    } else {
      ++hidden;
    }
  }
  if (hidden > 0 && !quiet) {
    const std::string count = hidden == 1 ? "1 note is" : std::to_string(hidden) + " notes are";
    print_line(stderr, line_for({Severity::note, count + " shown by -v or 'wayside check'", {account.file}}));
  }
  if (!account.error) return exit_done;
  print_line(stderr, line_for(account.error->diagnostic()));
  return exit_no_result;
}

int Options::report(const Account& account) const {
  if (!json || account.cancelled()) return print(account);
  print_json(account);
  return account.error ? exit_no_result : exit_done;
}

bool exports_to(const PluginInfo& plugin, std::string_view output) {
  const auto exports = [&](const Capability& each) {
    return each.role == PluginRole::exporter && each.has_extension_of(output);
  };
  return plugin.enabled && std::any_of(plugin.capabilities.begin(), plugin.capabilities.end(), exports);
}

void require_exporter(const std::vector<PluginInfo>& plugins, const std::string& output) {
  Texts extensions;
  for (const PluginInfo& plugin : plugins) {
    if (exports_to(plugin, output)) return;
    for (const Capability& capability : plugin.capabilities) {
      if (!plugin.enabled || capability.role != PluginRole::exporter) continue;
      for (const std::string& each : capability.extensions) extensions.push_back("." + each);
    }
  }
  throw WrongUsage("no plugin exports to the extension of '" + output + "'" + suggestion("", extensions));
}

void Account::add(std::span<const Diagnostic> more) {
  for (Diagnostic each : more) {
    if (!source.empty() && each.location.file == source) each.location.file = file;
    if (seen_.insert(to_string(each)).second) diagnostics.push_back(std::move(each));
  }
}

void refuse_wrong_usage(const Error& error) {
  if (error.status == Status::invalid && error.plugin.empty() && error.location.file.empty())
    throw WrongUsage(error.message);
}

void Account::fail(Error reason) {
  refuse_wrong_usage(reason);
  if (reason.location.file.empty() || reason.location.file == source) reason.location.file = file;
  if (!error) error = std::move(reason);
}

}  // namespace wayside::cli
