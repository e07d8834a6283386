#include "isolation/remote_call.hpp"

#include <bit>

#include <wayside/detail/abi.hpp>

#include "dispatch/arguments.hpp"
#include "dispatch/invocation.hpp"
#include "dispatch/sources.hpp"
#include "engine.hpp"
#include "isolation/process.hpp"
#include "message.hpp"

namespace wayside::host {

class Worker {
 public:
  Worker(Job& job, Plugin& plugin) : id_(plugin.info().id), process_(job.limits()) {
    plugin.note_library();
    const std::string& root = job.engine().resolver().root();
    Encoder out = process_.channel().write(Message::start);
    out.text(version()).text(id_).text(plugin.info().library).text(root).raw(&job.limits(), sizeof(Limits));
  }
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker() {
    for (const auto& [number, handle] : sessions_) host_tables().v1.close_session(handle);
  }

  bool is_running() { return process_.is_running(); }

  Result<Content> run(Call& call, const Order& order) {
    const Task& task = *call.task();
    return converse(call, Message::call, [&](Encoder& out) {
      const Texts& kinds = task.candidate.capability->kinds;
      // The worker reads plain files by itself, which saves most round trips.
      const bool plain_source = task.source == nullptr || task.source->is_plain();
      out.number(static_cast<std::uint64_t>(task.operation)).text(kinds.empty() ? "" : kinds.front()).text(task.kind);
      out.number(task.guessing ? 1 : 0).text(task.name).number(plain_source ? 1 : 0);
      out.number(static_cast<std::uint64_t>(task.source != nullptr ? task.source->type : FileType::missing));
      out.content(*task.input).content(task.parameters).number(order.entry);
      out.content(task.operation == Operation::read_archive ? order.request.input : Content());
    });
  }

  Result<Content> query(Call& call, const Content& query) {
    if (!is_running()) return failed(concat("the session was lost when the plugin '", id_, "' ended; open it again"));
    return converse(call, Message::query, [&](Encoder& out) { out.content(query); });
  }

  /// Whether the worker is fit for more calls afterwards.
  bool close_session() noexcept try {
    if (!is_running()) return false;
    process_.begin_call({});
    process_.channel().write(Message::close);
    const Limits limits;
    RecordStore store(limits);
    while (true) {
      auto [kind, in] = process_.channel().receive(store);
      if (kind != Message::close_session) return kind == Message::done;
      close_nested(in.number());
    }
  } catch (...) {
    return false;
  }

 private:
  template <class Write>
  Result<Content> converse(Call& call, Message kind, Write write) {
    Job& job = call.job();
    Channel& channel = process_.channel();
    Hangup hangup;
    try {
      Encoder out = channel.write(kind);
      out.number(process_.begin_call([&job] { return job.cancelled(); })).number(call.depth).text(call.absolute(""));
      out.number(job.engine().has_native_files() ? 1 : 0)
          .number(job.engine().polls())
          .number(job.options().progress ? 1 : 0);
      write(out);
      while (true) {
        auto [message, in] = channel.receive(job.store());
        if (message == Message::done) {
          Result<Content> result = read_result(in);
          channel.forget_content();
          return result;
        }
        process_.pause_clock();
        serve_message(call, message, in);
        process_.resume_clock();
      }
    } catch (const Hangup& caught) {
      hangup = caught;
    } catch (const Failure& failure) {
      hangup.cause = "sent something that the host cannot take: " + failure.error().message;
    } catch (const std::bad_alloc&) {
      hangup.cause = "was stopped, since the host ran out of memory";
    } catch (const std::exception& exception) {
      hangup.cause = concat("was stopped, since the host could not serve it: ", exception.what());
    }
    // It may well not happen again, so nothing that was built around this failure is cached.
    call.evidence().tainted = true;
    return failed(concat("the plugin '", id_, "' ", process_.finish(hangup)));
  }

  void serve_message(Call& call, Message message, Decoder& in) {
    if (message == Message::evidence) {
      Evidence evidence = read_evidence(in);
      for (Diagnostic& diagnostic : evidence.diagnostics) call.report(std::move(diagnostic));
      for (const Dependency& dependency : evidence.files) {
        call.job().engine().resolver().watch(dependency);
        call.depend(dependency);
      }
    } else if (message == Message::progress) {
      const auto fraction = std::bit_cast<double>(in.number());
      host_tables().v1.progress(&call, fraction, detail::to_abi(in.text()));
    } else if (message == Message::close_session) {
      close_nested(in.number());
    } else {
      const auto result = detail::take(callback(call, message, in));
      write_result(process_.channel().write(Message::reply), result);
    }
  }

  /// Goes through the host's own C table, so that a callback behaves the same from either process.
  wayside_result callback(Call& call, Message message, Decoder& in) {
    const wayside_host_v1& host = host_tables().v1;
    if (message >= Message::probe && message <= Message::open_session) return chain(call, message, in);
    switch (message) {
      case Message::query_session: {
        const auto session = sessions_.find(in.number());
        return host.query_session(&call, session != sessions_.end() ? session->second : nullptr, in.content().record());
      }
      case Message::resolve:
        return host.resolve(&call, in.content().record());
      case Message::traverse:
        return host.traverse(&call, in.content().record());
      case Message::find:
        return host.find(&call, detail::to_abi(in.text()));
      case Message::read: {
        const std::string_view path = in.text();
        const std::uint64_t offset = in.number();
        return host.read(&call, detail::to_abi(path), offset, in.number());
      }
      case Message::list:
        return host.list(&call, detail::to_abi(in.text()));
      case Message::provenance:
        return host.provenance(&call);
      default:
        in.reject("a message is out of turn");
    }
  }

  wayside_result chain(Call& call, Message message, Decoder& in) {
    const wayside_host_v2& host = host_tables();
    wayside_request request{sizeof request, static_cast<std::uint32_t>(in.number(UINT32_MAX)),
                            detail::to_abi(in.text()), detail::to_abi(in.text()), detail::to_abi(in.text())};
    const Content input = in.content();
    const Content parameters = in.content();
    request.input = input.record();
    request.parameters = parameters.record();
    if (message == Message::open_session) {
      const auto [slot, added] = sessions_.try_emplace(in.number());
      if (!added) in.reject("a session's number is in use");
      const wayside_result result = host.v1.open_session(&call, &request, &slot->second);
      if (result.status != WAYSIDE_OK) sessions_.erase(slot);
      return result;
    }
    const std::array functions{host.v1.probe,    host.describe,  host.v1.load,
                               host.v1.generate, host.v1.encode, host.v1.register_content};
    return functions.at(static_cast<std::size_t>(message) - static_cast<std::size_t>(Message::probe))(&call, &request);
  }

  void close_nested(std::uint64_t number) {
    if (const auto session = sessions_.extract(number)) host_tables().v1.close_session(session.mapped());
  }

  std::string id_;
  WorkerProcess process_;
  std::map<std::uint64_t, wayside_session_handle*> sessions_;  // Those that the plugin opened through the host.
};

namespace {

/// It keeps its worker to itself.
class RemoteSession final : public OpenSession {
 public:
  RemoteSession(Candidate candidate, std::shared_ptr<Worker> worker)
      : OpenSession(std::move(candidate)), worker_(std::move(worker)) {}
  ~RemoteSession() override {
    if (worker_->close_session()) candidate().plugin->keep_worker(std::move(worker_));
  }

 private:
  Result<Content> ask(Call& call, const Content& query) override { return worker_->query(call, query); }

  std::shared_ptr<Worker> worker_;
};

}  // namespace

Result<Content> call_in_worker(Call& call, const Order& order) try {
  const Task& task = *call.task();
  Plugin& plugin = *task.candidate.plugin;
  std::shared_ptr<Worker> worker = plugin.take_worker();
  while (worker && !worker->is_running()) worker = plugin.take_worker();
  if (!worker) {
    call.job().engine().log().write(LogLevel::debug,
                                    concat("starting a worker for the plugin '", plugin.info().id, "'"));
    worker = std::make_shared<Worker>(call.job(), plugin);
  }
  Result<Content> result = worker->run(call, order);
  if (result && task.operation == Operation::open_session) {
    *order.session = std::make_shared<RemoteSession>(task.candidate, std::move(worker));
  } else {
    plugin.keep_worker(std::move(worker));
  }
  return result;
} catch (const Failure& failure) {
  call.evidence().tainted = true;
  return failure.error();
}

}  // namespace wayside::host
