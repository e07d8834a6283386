// Everything that one Host's requests share.
#pragma once

#include "dispatch/cache.hpp"
#include "files/resolver.hpp"
#include "log.hpp"
#include "registry/registry.hpp"

namespace wayside::host {

class Engine {
 public:
  explicit Engine(HostOptions options);

  /// The current epoch. A request keeps the one that it began under.
  [[nodiscard]] std::shared_ptr<const Registry> registry() const;
  void configure(Configuration configuration, std::vector<Diagnostic> problems = {});
  std::vector<std::string> poll_changes();

  [[nodiscard]] const std::string& working_folder() const { return working_folder_; }
  [[nodiscard]] const Log& log() const { return log_; }
  Resolver& resolver() { return resolver_; }
  Cache& cache() { return cache_; }

 private:
  HostOptions options_;
  std::string working_folder_;
  Log log_;
  Resolver resolver_;
  Cache cache_;
  std::atomic<std::uint64_t> epochs_{0};
  mutable std::mutex mutex_;
  std::shared_ptr<const Registry> registry_;
};

}  // namespace wayside::host
