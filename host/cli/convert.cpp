// `convert` and `generate`: get content, and export it.
#include <thread>

#include "batch.hpp"
#include "cli/saving.hpp"
#include "commands.hpp"

namespace wayside::cli {

namespace {

bool declares(const PluginInfo& plugin, std::string_view name, PluginRole role) {
  const auto has_role = [&](const Capability& capability) { return capability.role == role; };
  return std::any_of(plugin.capabilities.begin(), plugin.capabilities.end(), has_role) &&
         std::any_of(plugin.parameters.begin(), plugin.parameters.end(), [&](const ParameterInfo& each) {
           return each.name == name.substr(0, name.find('.')) &&
                  (each.roles.empty() || std::find(each.roles.begin(), each.roles.end(), role) != each.roles.end());
         });
}

/// The outputs of one command, and which of its parameters are theirs.
class Exports {
 public:
  /// Takes the parameters that only exporters declare out of `request`, which is for plugins of `role`.
  Exports(Host& host, const Paths& outputs, Request& request, PluginRole role) : host_(host) {
    const std::vector<PluginInfo> plugins = host.plugins();
    const auto any_plugin = [&](auto holds) { return std::any_of(plugins.begin(), plugins.end(), holds); };
    const Parameters given = request.parameters;
    for (const std::string& output : outputs) {
      require_exporter(plugins, output);
      Request& target = targets_.emplace_back(Request{.source = output});
      for (const Parameters::Item& item : given) {
        const auto exporter_takes = [&](const PluginInfo& each) {
          return exports_to(each, output) && declares(each, item.first, PluginRole::exporter);
        };
        if (!any_plugin(exporter_takes)) continue;
        target.parameters.set(item.first, item.second);
        const auto source_takes = [&](const PluginInfo& each) {
          return declares(each, item.first, role) &&
                 std::any_of(each.capabilities.begin(), each.capabilities.end(), [&](const Capability& c) {
                   return c.role == role && (request.kind.empty() ||
                                             request.kind == (role == PluginRole::loader ? c.kinds.front() : c.name));
                 });
        };
        if (!any_plugin(source_takes)) request.parameters.erase(item.first);
      }
    }
  }

  /// The outputs for one file: `{}` in a name stands for the file's own, without its extension.
  [[nodiscard]] Paths names(std::string_view file) const {
    while (file.ends_with('/')) file.remove_suffix(1);
    const std::string_view stem = file_name(file).substr(0, file_name(file).rfind('.'));
    Paths list;
    for (const Request& target : targets_) {
      std::string& name = list.emplace_back(target.source);
      for (auto at = name.find("{}"); at != std::string::npos; at = name.find("{}", at + stem.size())) {
        name.replace(at, 2, stem);
      }
    }
    return list;
  }

  [[nodiscard]] Account write(const Outcome<Content>& made, std::string_view file, const CallOptions& call) const {
    Account account(made);
    const Paths outputs = names(file);
    for (std::size_t i = 0; made && i < outputs.size(); ++i) {
      const Request request{.source = outputs[i], .parameters = targets_[i].parameters, .input = *made};
      if (!save(host_, request, {.report = made, .kind = made->kind()}, call, account)) break;
    }
    return account;
  }

 private:
  Host& host_;
  std::vector<Request> targets_;
};

/// False if the user ended the wait.
bool wait_for_changes(Host& host, const Options& options) {
  using namespace std::chrono_literals;
  const std::stop_token cancel = cancel_on_interrupt();
  // An editor or a linker takes several steps to replace a file, so a change counts once the next look finds no more.
  for (bool changed = false; !cancel.stop_requested();) {
    std::this_thread::sleep_for(changed ? 100ms : 250ms);
    const Paths paths = host.poll_changes();
    if (changed && paths.empty()) return true;
    if (changed || paths.empty()) continue;
    changed = true;
    if (!options.quiet) print_line(stderr, line_for({Severity::note, "it has changed", {paths.front()}}));
  }
  return false;
}

}  // namespace

int convert(const Options& options, const Paths& files, const Paths& outputs, bool watch) {
  const auto host = options.make_host();
  Request request = options.request({});
  const Exports exports(*host, outputs, request, PluginRole::loader);
  std::set<std::string> taken;
  for (const std::string& file : files) {
    for (const std::string& name : exports.names(file)) {
      if (taken.insert(name).second) continue;
      throw WrongUsage("'" + name +
                       "' would be written twice; for several files, put {} in the output's name to stand " +
                       "for each file's own, and make sure that those differ");
    }
  }
  const auto work = [&](const std::string& file, const CallOptions& call) {
    Request own = request;
    own.source = file;
    return exports.write(host->load(own, call), file, call);
  };
  const auto write_all = [&] {
    return for_each_file(*host, options, files, work, [&](const Account& account) { return options.report(account); });
  };
  int status = write_all();
  while (watch && status != exit_interrupted && std::fflush(stdout) == 0) {
    if (!options.quiet) print_line(stderr, "wayside: watching for changes; Ctrl-C ends");
    if (!wait_for_changes(*host, options)) break;
    status = write_all();
  }
  return status;
}

int generate(const Options& options, const std::string& name, const Paths& outputs) {
  if (!options.kind.empty()) throw WrongUsage("--as names the kind of a file, and generate loads none");
  const auto host = options.make_host();
  Request request = options.request({});
  request.kind = name;
  const Exports exports(*host, outputs, request, PluginRole::generator);
  Progress progress(!options.quiet);
  const CallOptions call = progress.call_options();
  return options.report(exports.write(host->generate(request, call), name, call));
}

}  // namespace wayside::cli
