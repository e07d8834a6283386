#include "dispatch/engine.hpp"

#include <set>

#include "platform/path.hpp"
#include "registry/later.hpp"

namespace wayside::host {

namespace {

HostOptions with_files(HostOptions options) {
  if (!options.files) options.files = native_file_system();
  return options;
}

}  // namespace

Engine::Engine(HostOptions options, std::unique_ptr<Isolator> isolator)
    : has_native_files_(!options.files),
      options_(with_files(std::move(options))),
      working_folder_(normal_path(options_.files->working_folder())),
      log_(options_),
      resolver_(options_.files, options_.root.empty() ? "" : absolute_path(working_folder_, options_.root)),
      census_(options_.count_content ? std::make_shared<char>() : nullptr),
      isolator_(std::move(isolator)),
      embedders_executor_(settings_in(options_.later).executor) {
  auto configuration =
      options_.configuration ? Result<Configuration>(*options_.configuration) : Configuration::read_users();
  if (configuration) {
    discover(*std::move(configuration), {});
  } else {
    discover({}, {configuration.error().diagnostic()});
  }
}

std::shared_ptr<const Registry> Engine::registry() const {
  const std::scoped_lock lock(mutex_);
  return registry_;
}

const void* Engine::find_interface(std::string_view name) const {
  const auto found = options_.interfaces.find(name);
  return found != options_.interfaces.end() ? found->second : nullptr;
}

void Engine::discover(Configuration configuration, std::vector<Diagnostic> problems) {
  auto found = std::make_shared<const Registry>(++epochs_, options_, std::move(configuration), working_folder_,
                                                libraries_, std::move(problems));
  for (const Diagnostic& problem : found->problems()) log_.write(problem);
  install(std::move(found), std::nullopt);
}

void Engine::install(std::shared_ptr<const Registry> registry, std::optional<PluginSet> rebuilt) {
  constexpr std::uint64_t least_for_missing_paths = 1U << 16U;
  const Limits& limits = registry->limits();
  cache_.renew(registry.get(), limits.cache_bytes, rebuilt);
  resolver_.set_budget(std::max(limits.cache_bytes / 16, least_for_missing_paths));
  own_threads_.set_threads(limits.threads);
  if (isolator_) isolator_->retire_outdated(*registry);
  const std::scoped_lock lock(mutex_);
  registry_.swap(registry);
}

void Engine::configure(Configuration configuration) {
  // The old registry goes after the lock does, since that runs its plugins' destructors.
  std::shared_ptr<const Registry> old;
  const std::scoped_lock lock(changing_);
  old = registry();
  resolver_.forget();
  ++polls_;
  discover(std::move(configuration), {});
}

std::vector<std::string> Engine::poll_plugins() {
  std::shared_ptr<const Registry> old;
  const std::scoped_lock lock(changing_);
  old = registry();
  std::vector<std::string> changed;

  // Any manifest may change who wins any request.
  if (const Manifests now = find_manifests(options_, old->configuration()); now != old->manifests()) {
    const auto add_those_not_in = [&](const Manifests& these, const Manifests& others) {
      for (const auto& each : these) {
        if (std::find(others.begin(), others.end(), each) == others.end()) changed.push_back(each.first);
      }
    };
    add_those_not_in(now, old->manifests());
    add_those_not_in(old->manifests(), now);
    discover(old->configuration(), {});
    return changed;
  }

  std::vector<std::size_t> numbers;
  PluginSet rebuilt;
  for (std::size_t number = 0; number < old->plugins().size(); ++number) {
    Plugin& plugin = *old->plugins()[number];
    if (!plugin.was_rebuilt()) continue;
    log_.write(LogLevel::info, "reloading the plugin '" + plugin.info().id + "'");
    changed.push_back(plugin.info().library);
    numbers.push_back(number);
    rebuilt.set(number % rebuilt.size());
  }
  if (!numbers.empty()) install(std::make_shared<const Registry>(*old, numbers), rebuilt);
  return changed;
}

std::vector<std::string> Engine::poll_changes() {
  std::set<std::string> changed;
  for (std::string& path : poll_plugins()) changed.insert(std::move(path));
  for (std::string& path : resolver_.poll()) changed.insert(std::move(path));
  ++polls_;

  // A load that was under way at the last poll may have stored an older state than the resolver has.
  std::map<std::pair<const Lookup*, std::uint64_t>, bool> checked;
  const auto answers = cache_.answers();
  std::vector<const Answer*> stale;
  for (const AnswerPtr& answer : answers) {
    bool current = true;
    for (const Dependency& dependency : answer->evidence.files) {
      const auto [verdict, added] = checked.try_emplace({dependency.lookup.get(), dependency.contents.version});
      if (added) verdict->second = resolver_.is_current(dependency);
      if (verdict->second) continue;
      current = false;
      changed.insert(dependency.lookup->name());
    }
    if (!current) stale.push_back(answer.get());
  }
  cache_.forget(stale);
  return {changed.begin(), changed.end()};
}

}  // namespace wayside::host
