// A plugin that runs in a worker process, as its host sees it: sending it calls, and serving its callbacks.
#pragma once

#include "dispatch/call_context.hpp"
#include "isolation/worker_process.hpp"

namespace wayside::host {

class RemotePlugin {
 public:
  /// Starts the worker. Throws Failure if it cannot.
  RemotePlugin(RequestTree& tree, const std::shared_ptr<Plugin>& plugin);
  RemotePlugin(const RemotePlugin&) = delete;
  RemotePlugin& operator=(const RemotePlugin&) = delete;
  ~RemotePlugin();

  [[nodiscard]] const std::string& id() const { return id_; }
  [[nodiscard]] const Limits& limits() const { return process_.limits(); }
  [[nodiscard]] bool serves(const Plugin& plugin) const { return plugin_.lock().get() == &plugin; }
  /// As far as is known without asking the system.
  [[nodiscard]] bool has_ended() const { return process_.has_ended(); }
  bool is_running() { return process_.is_running(); }

  Result<Content> run(CallContext& call, const DispatchRequest& asked);
  /// Of the session that `run` opened.
  Result<Content> query(CallContext& call, const Content& query);
  /// Gives whether the worker is fit for more calls afterwards.
  bool close_session() noexcept;

 private:
  Result<Content> converse(CallContext& call, Message kind, const std::function<void(Encoder&)>& write);
  void serve_message(CallContext& call, Message message, Decoder& in);
  wayside_result callback(CallContext& call, Message message, Decoder& in);
  wayside_result chain(CallContext& call, Message message, Decoder& in);
  void close_nested(std::uint64_t number);

  std::string id_;
  std::weak_ptr<Plugin> plugin_;
  WorkerProcess process_;
  AnswerPtr ahead_;         // What the next plugin gave, in the current call, before it was asked for.
  bool passed_on_ = false;  // In the current call.
  std::map<std::uint64_t, wayside_session_handle*> sessions_;  // Those that the plugin opened through the host.
};

}  // namespace wayside::host
