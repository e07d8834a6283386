// Everything that one Host's requests share.
#pragma once

#include "dispatch/cache.hpp"
#include "dispatch/isolator.hpp"
#include "dispatch/log.hpp"
#include "files/resolver.hpp"
#include "registry/registry.hpp"
#include "work/thread_pool.hpp"

namespace wayside::host {

class Engine {
 public:
  /// `isolator` is null in a worker, which isolates nothing.
  Engine(HostOptions options, std::unique_ptr<Isolator> isolator);

  /// The current epoch. A request keeps the one that it began under.
  [[nodiscard]] std::shared_ptr<const Registry> registry() const;
  void configure(Configuration configuration);
  std::vector<std::string> poll_changes();

  [[nodiscard]] const std::string& working_folder() const { return working_folder_; }
  [[nodiscard]] const Log& log() const { return log_; }
  [[nodiscard]] bool has_native_files() const { return has_native_files_; }
  /// Changes whenever what is known about files has been dropped.
  [[nodiscard]] std::uint64_t polls() const { return polls_; }
  [[nodiscard]] const void* find_interface(std::string_view name) const;
  /// Null unless content is counted.
  [[nodiscard]] const std::shared_ptr<const void>& census() const { return census_; }
  Resolver& resolver() { return resolver_; }
  Isolator& isolator() { return *isolator_; }
  Executor& executor() { return embedders_executor_ ? *embedders_executor_ : own_threads_; }
  Cache& cache() { return cache_; }

 private:
  void discover(Configuration configuration, std::vector<Diagnostic> problems);
  void install(std::shared_ptr<const Registry> registry, std::optional<PluginSet> rebuilt);
  std::vector<std::string> poll_plugins();

  bool has_native_files_;
  HostOptions options_;
  std::string working_folder_;
  Log log_;
  Resolver resolver_;
  Cache cache_;
  std::shared_ptr<const void> census_;
  std::shared_ptr<Libraries> libraries_ = std::make_shared<Libraries>();
  std::atomic<std::uint64_t> polls_{0};
  std::mutex changing_;  // One change of registry at a time. Requests never wait for it.
  std::uint64_t epochs_ = 0;
  mutable std::mutex mutex_;
  std::shared_ptr<const Registry> registry_;
  std::unique_ptr<Isolator> isolator_;
  std::shared_ptr<Executor> embedders_executor_;
  ThreadPool own_threads_;  // Last, so that its work ends before the rest goes.
};

}  // namespace wayside::host
