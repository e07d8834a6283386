#include "embed/c/options.hpp"

#include <wayside/host/scripts.hpp>

#include "dispatch/served_plugin.hpp"
#include "embed/c/files.hpp"
#include "embed/c/settings.hpp"
#include "platform/message.hpp"
#include "registry/configuration.hpp"
#include "registry/later.hpp"

namespace wayside::c_api {

namespace {

class EmbeddersExecutor final : public Executor {
 public:
  explicit EmbeddersExecutor(const wayside_host_options& options)
      : submit_(options.submit), context_(options.context) {}

  void submit(std::function<void()> work, double priority, std::stop_token cancel) override {
    submit_(context_, run, new Job{std::move(work), std::move(cancel)}, priority);
  }

 private:
  struct Job {
    std::function<void()> work;
    std::stop_token cancel;
  };

  static void run(void* given) {
    const std::unique_ptr<Job> job(static_cast<Job*>(given));
    if (job && !job->cancel.stop_requested()) job->work();
  }

  decltype(wayside_host_options::submit) submit_;
  void* context_;
};

std::optional<Configuration> take_configuration(Settings& settings) {
  std::string text;
  std::string file;
  const bool has_text = settings.take("configuration", text);
  const bool has_file = settings.take("configuration_file", file);
  if (has_text && has_file) reject_argument("give either 'configuration' or 'configuration_file', and not both");
  if (has_file) return *Configuration::read(file);
  if (has_text) return host::parse_configuration(text, {});
  return std::nullopt;
}

LogLevel take_log_level(Settings& settings) {
  const Texts names{"debug", "info", "warning", "error"};
  std::string name = "info";
  settings.take("log_level", name);
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) reject_argument("the setting 'log_level' must be one of " + host::join(names, ", "));
  return static_cast<LogLevel>(found - names.begin());
}

void link(HostOptions& options, const wayside_linked_plugin& plugin) {
  if ((plugin.entry == nullptr) == (plugin.serve == nullptr)) {
    reject_argument("a linked plugin needs either 'entry' or 'serve', and not both");
  }
  const bool served = plugin.serve != nullptr;
  options.linked_plugins.push_back(
      {std::string(host::read_text(plugin.manifest)), served ? host::served_entry : plugin.entry});
  change(options.later)
      .linked_instances.push_back(served ? std::make_shared<host::ServedPlugin>(plugin.serve, plugin.context)
                                         : std::shared_ptr<void>(plugin.context, [](void*) {}));
}

}  // namespace

HostOptions read_host_options(const wayside_host_options* given) {
  const wayside_host_options plain = given != nullptr ? host::read_sized(given) : wayside_host_options{};
  HostOptions options;
  Settings settings(plain.settings);
  settings.take("plugin_folders", options.plugin_folders);
  settings.take("user_plugins", options.user_plugins);
  settings.take("bundled_plugins", options.bundled_plugins);
  settings.take("root", options.root);
  settings.take("count_content", options.count_content);
  if (std::string python; settings.take("python", python)) set_python(options, python);
  options.log_level = take_log_level(settings);
  options.configuration = take_configuration(settings);
  settings.check_none_is_left();

  if (plain.files != nullptr) options.files = make_file_system(host::read_sized(plain.files));
  if (plain.submit != nullptr) set_executor(options, std::make_shared<EmbeddersExecutor>(plain));
  if (plain.log != nullptr) {
    options.log = [log = plain.log, context = plain.context](LogLevel level, std::string_view message) {
      log(context, static_cast<std::uint32_t>(level), to_abi(message));
    };
  }
  for (const auto& each : elements(plain.linked_plugins, plain.linked_plugin_count, "linked_plugins")) {
    link(options, each);
  }
  for (const auto& each : elements(plain.interfaces, plain.interface_count, "interfaces")) {
    options.interfaces[std::string(host::read_text(each.name))] = each.table;
  }
  return options;
}

Configuration read_configuration(const wayside_content* settings) {
  Settings given(settings);
  const std::optional<Configuration> configuration = take_configuration(given);
  given.check_none_is_left();
  return configuration ? *configuration : *Configuration::read_users();
}

}  // namespace wayside::c_api
