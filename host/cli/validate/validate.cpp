// `validate`: runs each conformance check on each plugin of a folder, in a child process.
#include <wayside/spelling.hpp>

#include "cli/json_lines.hpp"
#include "cli/terminal.hpp"
#include "commands.hpp"
#include "platform/attempt.hpp"
#include "platform/file_operations.hpp"
#include "platform/path.hpp"
#include "validate/checks.hpp"

namespace wayside::cli {

namespace {

struct Check {
  std::string_view name;
  Finding (*run)(const Subject&, const Announce&);
};

constexpr std::array<Check, 7> checks{{{"interfaces", check_interfaces},
                                       {"symbols", check_symbols},
                                       {"bad input", check_bad_input},
                                       {"determinism", check_determinism},
                                       {"cancellation", check_cancellation},
                                       {"concurrency", check_concurrency},
                                       {"leaks", check_leaks}}};

/// What the checks of one plugin need from the command line.
struct Job {
  std::string plugin;
  Paths plugin_folders;
  Paths samples;
  Texts parameters;

  /// Each list goes as its items, and then an empty text, which no item can be.
  [[nodiscard]] Texts arguments_for(const Check& check) const {
    Texts arguments{check_apart_command, std::string(check.name), plugin};
    for (const Texts* list : {&plugin_folders, &samples, &parameters}) {
      arguments.insert(arguments.end(), list->begin(), list->end());
      arguments.emplace_back();
    }
    return arguments;
  }
  static Job from(const Texts& arguments) {
    Job job{arguments.at(2)};
    std::size_t at = 3;
    for (Texts* list : {&job.plugin_folders, &job.samples, &job.parameters}) {
      for (; !arguments.at(at).empty(); ++at) list->push_back(arguments[at]);
      ++at;
    }
    return job;
  }

  /// The user's own plugins and settings stay out, so that the checks give the same results everywhere.
  [[nodiscard]] HostOptions host() const {
    return {.plugin_folders = plugin_folders, .user_plugins = false, .configuration = Configuration()};
  }
};

Finding run_apart(const Check& check, const Job& job, double seconds) {
  // A finding comes back as its result's digit, and then its detail.
  const platform::Attempt attempt = platform::attempt_apart(job.arguments_for(check), seconds);
  if (const auto& text = attempt.result) return {static_cast<Finding::Result>(text->front() - '0'), text->substr(1)};
  const std::string when = attempt.last_note.empty() ? "" : " while " + attempt.last_note;
  if (attempt.timed_out) return fault("it gave no answer in " + to_string(Value(seconds)) + " s" + when);
  if (const auto status = attempt.ending.exit_status) {
    return fault("it ended the process with exit status " + std::to_string(*status) + when);
  }
  return fault("it crashed (" + attempt.ending.crash + ")" + when);
}

void add_files_under(const std::string& folder, Texts& files) {
  const auto entries = native_file_system()->list(folder);
  if (!entries) return;
  for (const FolderEntry& entry : *entries) {
    std::string path = host::child_of(folder, entry.name);
    if (entry.type == FileType::folder && !platform::is_link(path)) add_files_under(path, files);
    if (entry.type == FileType::file) files.push_back(std::move(path));
  }
}

Texts samples_for(const PluginInfo& plugin, Paths folders) {
  folders.push_back(host::child_of(host::parent_of(plugin.manifest), "samples"));
  folders.push_back(installed("share/wayside/samples"));
  Texts files;
  for (const std::string& folder : folders) {
    const auto before = std::ssize(files);
    add_files_under(host::absolute_path(native_file_system()->working_folder(), folder), files);
    std::sort(files.begin() + before, files.end());
  }
  return files;
}

Finding run_here(const Texts& arguments, const Announce& announce) try {
  const Job job = Job::from(arguments);
  const std::vector<PluginInfo> plugins = Host(job.host()).plugins();
  const auto plugin = std::ranges::find(plugins, job.plugin, &PluginInfo::id);
  const auto* check = std::ranges::find(checks, arguments.at(1), &Check::name);
  if (plugin == plugins.end() || check == checks.end()) return fault("it changed while it was being checked");
  Options options;
  options.parameters = job.parameters;
  return check->run({*plugin, job.host(), samples_for(*plugin, job.samples), options.request({}).parameters}, announce);
} catch (const Failure& failure) {
  return fault(failure.error().message);
} catch (const std::exception& exception) {
  return fault(exception.what());
}

/// Those of one folder, and its problems. The host's other plugins are there to meet their needs.
std::vector<PluginInfo> plugins_in(const std::string& named, const Host& all, std::vector<Diagnostic>& problems) {
  const std::string folder = host::absolute_path(native_file_system()->working_folder(), named);
  problems = all.problems();
  std::erase_if(problems, [&](const Diagnostic& each) { return !host::is_within(each.location.file, folder); });
  std::vector<PluginInfo> plugins = all.plugins();
  std::erase_if(plugins, [&](const PluginInfo& plugin) {
    const std::string_view own = host::parent_of(plugin.manifest);
    return own != folder && host::parent_of(own) != folder;
  });
  return plugins;
}

class Tally {
 public:
  explicit Tally(const Options& options) : options_(options) {}

  void add(const std::string& plugin, std::string_view check, const Finding& finding) {
    const auto index = static_cast<std::size_t>(finding.result);
    ++counts_.at(index);
    const std::string result = std::array{"passed", "skipped", "failed"}.at(index);
    if (options_.json) {
      print_json_texts(
          {{"plugin", plugin}, {"check", std::string(check)}, {"result", result}, {"detail", finding.detail}});
    } else if (!options_.quiet || finding.result == Finding::Result::failed) {
      print_line(stdout, plugin + ": " + std::string(check) + ": " + result + (finding.detail.empty() ? "" : ": ") +
                             finding.detail);
    }
  }

  [[nodiscard]] int finish() const {
    if (!options_.json && !options_.quiet) {
      print_line(stdout, std::to_string(counts_[0]) + " passed, " + std::to_string(counts_[2]) + " failed, " +
                             std::to_string(counts_[1]) + " skipped");
    }
    return counts_[2] > 0 ? exit_no_result : exit_done;
  }

 private:
  const Options& options_;
  std::array<std::size_t, 3> counts_{};
};

}  // namespace

void check_apart(const Texts& arguments) {
  platform::serve_attempt([&](const platform::Note& announce) {
    const Finding finding = run_here(arguments, announce);
    return std::to_string(static_cast<int>(finding.result)) + finding.detail;
  });
}

int validate(const Options& options, const std::string& folder, const Paths& samples, double seconds) {
  if (!(seconds >= 0.001 && seconds <= 1e6)) throw WrongUsage("--timeout must be from 0.001 to 1000000 seconds");
  for (const std::string& each : samples) {
    if (native_file_system()->status(each).type != FileType::folder)
      throw WrongUsage("--samples takes a folder, and '" + each + "' is none");
  }
  if (!options.kind.empty() || !options.root.empty() || !options.configuration.empty() || !options.disabled.empty() ||
      !options.priorities.empty() || !options.isolated.empty()) {
    throw WrongUsage(
        "validate runs every plugin under the same settings, so it takes no --as, --root, --config, --disable, "
        "--priority or --isolate");
  }
  Job job{{}, {folder.empty() ? "." : folder}, samples, options.parameters};
  job.plugin_folders.insert(job.plugin_folders.end(), options.plugin_folders.begin(), options.plugin_folders.end());
  std::vector<Diagnostic> problems;
  const std::vector<PluginInfo> plugins = plugins_in(folder, Host(job.host()), problems);
  Texts ids;
  for (const PluginInfo& plugin : plugins) ids.push_back(plugin.id);
  if (!options.use.empty() && problems.empty() && std::find(ids.begin(), ids.end(), options.use) == ids.end()) {
    throw WrongUsage("there is no plugin '" + options.use + "' in " + folder + suggestion(options.use, ids));
  }
  Tally tally(options);
  for (const Diagnostic& problem : problems) tally.add(problem.location.file, "manifest", fault(line_for(problem)));
  if (plugins.empty() && problems.empty())
    throw Failure(failed("there is no plugin.toml here, or in a folder directly under it", {folder}));

  (void)options.request({});  // A mistake in -p is the user's, and not each check's.
  for (const PluginInfo& plugin : plugins) {
    if (!options.use.empty() && plugin.id != options.use) continue;
    const auto concerns = [&](const Diagnostic& each) { return each.location.file == plugin.manifest; };
    if (std::none_of(problems.begin(), problems.end(), concerns)) tally.add(plugin.id, "manifest", {});
    if (plugin.capabilities.empty()) continue;  // It only declares types.

    job.plugin = plugin.id;
    for (const Check& check : checks) {
      const Finding finding = run_apart(check, job, seconds);
      tally.add(plugin.id, check.name, finding);
      if (check.run == check_interfaces && finding.result == Finding::Result::failed) break;
    }
  }
  return tally.finish();
}

}  // namespace wayside::cli
