// `plugins`: the list of plugins, or one plugin's capabilities and parameters.
#include <wayside/c/plugin.h>
#include <wayside/host/scripts.hpp>
#include <wayside/host/sharing.hpp>
#include <wayside/spelling.hpp>

#include "cli/json_lines.hpp"
#include "cli/terminal.hpp"
#include "commands.hpp"
#include "platform/attempt.hpp"
#include "platform/library.hpp"

namespace wayside::cli {

namespace {

std::string padded(std::string text, std::size_t width) {
  return text.append(width - std::min(width, text.size()) + 2, ' ');
}

std::string listed(const Texts& items, std::string_view before, std::string_view prefix = {}) {
  std::string text;
  for (const std::string& item : items) text.append(text.empty() ? before : ", ").append(prefix).append(item);
  return text;
}

std::string line_for(const Capability& capability) {
  std::string line = "  " + std::string(to_string(capability.role));
  if (!capability.name.empty()) line += " " + capability.name;
  line += listed(capability.kinds, " of ") + listed(capability.extensions, ": ", ".");
  if (!capability.magic.empty()) line += "; also by first bytes";
  if (capability.folders) line += "; folders too";
  if (capability.explicit_only) line += "; only with --as";
  if (capability.overrides) line += "; an override";
  return line + "; priority " + std::to_string(capability.priority);
}

std::string line_for(const ParameterInfo& parameter) {
  std::string line = "  " + parameter.name + " (" + std::string(to_string(parameter.type));
  if (!parameter.kind.empty()) line += ": " + parameter.kind;
  line += listed(parameter.choices, ": ");
  if (!parameter.unit.empty()) line += ", in " + parameter.unit;
  if (parameter.min) line += ", at least " + to_string(Value(*parameter.min));
  if (parameter.max) line += ", at most " + to_string(Value(*parameter.max));
  if (parameter.default_value) return line + "; default " + to_string(*parameter.default_value) + ")";
  return line + (parameter.required ? "; required)" : ")");
}

/// Why the plugin cannot be used. Empty if it can. Its library is opened in another process, which may well crash.
std::string problem_of(const PluginInfo& plugin) {
  if (!plugin.enabled || plugin.capabilities.empty()) return {};
  if (is_script(plugin)) {
    const Result<void> checked = check_script(plugin);
    return checked ? "" : to_string(checked.error());
  }
  constexpr double patience = 20;
  const platform::Attempt attempt = platform::attempt_apart({open_apart_command, plugin.library}, patience);
  const std::string problem =
      attempt.result.value_or(attempt.timed_out ? "hangs as it is opened" : "crashes as it is opened");
  return problem.empty() ? problem : "its library " + plugin.library + " " + problem;
}

void print_sharing(const SharingInfo& sharing) {
  if (!sharing.author.empty()) print_line(stdout, "Author: " + sharing.author);
  if (!sharing.license.empty()) print_line(stdout, "Licence: " + sharing.license);
  if (!sharing.homepage.empty()) print_line(stdout, "Home page: " + sharing.homepage);
  Texts needs;
  const auto add = [&](const std::string& name, const std::string& least) {
    needs.push_back(least == "*" ? name : name + " " + least + " or later");
  };
  if (!sharing.min_host.empty()) add("Wayside", sharing.min_host);
  for (const PluginNeed& need : sharing.needs) add(need.id, need.version);
  if (!needs.empty()) print_line(stdout, listed(needs, "Needs: "));
}

void print_details(const PluginInfo& plugin, const std::string& problem) {
  print_line(stdout, plugin.id + " " + plugin.version + (plugin.enabled ? "" : " (disabled)") +
                         (plugin.isolated ? " (isolated)" : ""));
  if (!plugin.description.empty()) print_line(stdout, plugin.description);
  if (!problem.empty()) print_line(stdout, "Cannot be used: " + problem);
  print_sharing(sharing_info(plugin));
  print_line(stdout, "Manifest: " + plugin.manifest);
  print_line(stdout, "Capabilities:");
  for (const Capability& capability : plugin.capabilities) print_line(stdout, line_for(capability));
  if (!plugin.parameters.empty()) print_line(stdout, "Parameters:");
  for (const ParameterInfo& parameter : plugin.parameters) {
    print_line(stdout, line_for(parameter) + (is_inherited(plugin, parameter.name) ? ", inherited" : ""));
    if (!parameter.help.empty()) print_line(stdout, "      " + parameter.help);
  }
}

}  // namespace

void open_apart(const Texts& arguments) {
  platform::serve_attempt([&](const platform::Note&) -> std::string {
    const auto library = platform::SharedLibrary::open(arguments.back());
    if (!library) return library.error().message;
    return library->symbol(WAYSIDE_ENTRY_SYMBOL) != nullptr ? "" : "does not export " WAYSIDE_ENTRY_SYMBOL;
  });
}

int plugins(const Options& options, const std::string& id) {
  const std::vector<PluginInfo> all = options.make_host()->plugins();
  Texts ids;
  std::size_t width = 0;
  for (const PluginInfo& plugin : all) width = std::max(width, ids.emplace_back(plugin.id).size());
  if (!id.empty() && std::find(ids.begin(), ids.end(), id) == ids.end()) {
    throw WrongUsage("there is no plugin '" + id + "'" + suggestion(id, ids));
  }
  for (const PluginInfo& plugin : all) {
    if (!id.empty() && plugin.id != id) continue;
    const std::string problem = problem_of(plugin);
    if (options.json) {
      print_json(plugin, problem);
    } else if (!id.empty()) {
      print_details(plugin, problem);
    } else {
      print_line(stdout, padded(plugin.id, width) + padded(plugin.version, 5) + (plugin.enabled ? "" : "(disabled) ") +
                             (problem.empty() ? plugin.description : "(cannot be used) " + problem));
    }
  }
  return exit_done;
}

}  // namespace wayside::cli
