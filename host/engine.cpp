#include "engine.hpp"

#include <set>

#include "files/path.hpp"

namespace wayside::host {

namespace {

HostOptions with_files(HostOptions options) {
  if (!options.files) options.files = native_file_system();
  return options;
}

}  // namespace

Engine::Engine(HostOptions options)
    : options_(with_files(std::move(options))),
      working_folder_(absolute_path("/", options_.files->working_folder())),
      log_(options_),
      resolver_(options_.files, options_.root.empty() ? "" : absolute_path(working_folder_, options_.root)) {
  auto configuration =
      options_.configuration ? Result<Configuration>(*options_.configuration) : Configuration::read_users();
  if (configuration) {
    configure(*std::move(configuration));
  } else {
    configure({}, {configuration.error().diagnostic()});
  }
}

std::shared_ptr<const Registry> Engine::registry() const {
  const std::scoped_lock lock(mutex_);
  return registry_;
}

void Engine::configure(Configuration configuration, std::vector<Diagnostic> problems) {
  auto registry = std::make_shared<const Registry>(++epochs_, options_, std::move(configuration), std::move(problems));
  for (const Diagnostic& problem : registry->problems()) log_.write(problem);
  cache_.reset(registry->limits().cache_bytes);
  resolver_.forget();
  // The old registry goes after the lock does, since that runs its plugins' destructors.
  const std::scoped_lock lock(mutex_);
  registry_.swap(registry);
}

std::vector<std::string> Engine::poll_changes() {
  resolver_.forget();
  std::set<std::string> changed;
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
      changed.insert(dependency.lookup->path.empty() ? dependency.lookup->asked : dependency.lookup->path);
    }
    if (!current) stale.push_back(answer.get());
  }
  cache_.forget(stale);
  return {changed.begin(), changed.end()};
}

}  // namespace wayside::host
