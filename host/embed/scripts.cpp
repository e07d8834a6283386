#include <wayside/host/scripts.hpp>

#include "dispatch/engine.hpp"
#include "dispatch/invocation.hpp"
#include "isolation/worker_pool.hpp"

namespace wayside {

Result<void> check_script(const PluginInfo& plugin) try {
  if (!is_script(plugin) || plugin.capabilities.empty()) return Error{Status::invalid, "the plugin is no script"};
  host::Engine engine({.user_plugins = false, .bundled_plugins = false, .configuration = Configuration()},
                      host::make_worker_pool());
  const CallOptions options;
  host::RequestTree tree(engine, options);
  host::CallContext root(tree, engine.working_folder());
  // A worker runs its script before its first call. What becomes of a probe of nothing does not matter.
  const Capability loader;
  const host::Candidate candidate{std::make_shared<host::Plugin>(host::FoundPlugin{plugin}, nullptr), &loader};
  const host::ChainLink link{.operation = host::Operation::probe, .candidate = candidate};
  host::CallContext call(root, link);
  const Result<Content> probed = invoke(call, {host::Operation::probe, Request()});
  const Fault fault = probed ? Fault::none : call.evidence().fault_behind(probed.error());
  if (fault == Fault::unusable || fault == Fault::process_ended) return probed.error();
  return {};
} catch (const Failure& failure) {
  return failure.error();
}

}  // namespace wayside
