// The worker's side. It is a host with no plugins of its own, and calls the one that it was started for just as any
// host would. Callbacks that need the real host's plugins, cache or files are sent there.
#include "isolation/worker.hpp"

#include <bit>
#include <thread>

#include "dispatch/arguments.hpp"
#include "dispatch/engine.hpp"
#include "dispatch/invocation.hpp"
#include "dispatch/served_plugin.hpp"
#include "dispatch/sources.hpp"
#include "isolation/protocol.hpp"
#include "registry/later.hpp"

namespace wayside::host {

namespace {

/// The way to the host. A plugin's threads take turns at it.
struct Uplink {
  explicit Uplink(platform::Connections to_host) : connections(std::move(to_host)) {}

  platform::Connections connections;
  Channel channel{connections.channel, UINT64_MAX, [] {}};
  std::mutex mutex;
  std::uint64_t sessions = 0;
};

/// Which call the host has cancelled. It may say so before that call has arrived.
class Cancellation {
 public:
  std::stop_token begin(std::uint64_t call) { return source_for(call).get_token(); }
  void cancel(std::uint64_t call) { source_for(call).request_stop(); }

 private:
  std::stop_source source_for(std::uint64_t call) {
    const std::scoped_lock lock(mutex_);
    if (call < latest_) return {};
    if (std::exchange(latest_, call) != call) source_ = {};
    return source_;
  }

  std::mutex mutex_;
  std::uint64_t latest_ = 0;
  std::stop_source source_;
};

// These have no destructors, since the thread that watches the lifeline uses them to the very end.
// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables)
Uplink& uplink() {
  static auto* const one = new Uplink(platform::connect_to_parent().value());
  return *one;
}
Cancellation& cancellation() {
  static auto* const one = new Cancellation();
  return *one;
}
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

const void* worker_interface(const wayside_call* call, wayside_string name);

/// What the host says about every call.
struct Heading {
  explicit Heading(Decoder& in)
      : number(in.number()),
        depth(static_cast<std::uint32_t>(in.number())),
        folder(in.text()),
        native_files(in.number() != 0),
        polls(in.number()),
        wants_progress(in.number() != 0) {}

  std::uint64_t number;
  std::uint32_t depth;
  std::string folder;
  bool native_files;
  std::uint64_t polls;
  bool wants_progress;
};

class WorkerContext : public CallContext {
 public:
  WorkerContext(CallContext& root, const ChainLink& link, const Heading& heading, bool reads_files)
      : CallContext(root, link), heading_(heading), reads_files_(reads_files) {
    get_interface = worker_interface;
    depth = heading.depth;
  }

  static WorkerContext& from(const wayside_call* call) { return static_cast<WorkerContext&>(CallContext::from(call)); }

  /// Whether this process can look at a path just as the host would.
  bool reaches(std::string_view path) const {
    if (!reads_files_) return false;
    const auto lookup = tree().engine().resolver().find(absolute(path));
    return lookup->inside.empty() && !lookup->outside_root;
  }

  /// Sends what has been reported so far, so that diagnostics keep their order among those of chained calls.
  void send_evidence() {
    Evidence evidence = take_evidence();
    if (link()->operation == Operation::probe) evidence.diagnostics.clear();
    evidence.remove_repeats();
    if (evidence.fault || evidence.tainted) {
      const auto [fault, message] = evidence.fault.value_or(std::pair(Fault::none, std::string()));
      uplink().channel.write(Message::fault).number(static_cast<std::uint64_t>(fault)).text(message);
    }
    if (evidence.diagnostics.empty() && evidence.files.empty()) return;
    write_evidence(uplink().channel.write(Message::evidence), evidence);
  }

  template <class Write>
  Result<Content> forward(Message kind, const Write& write) {
    const std::scoped_lock lock(uplink().mutex);
    try {
      send_evidence();
      Encoder out = uplink().channel.write(kind);
      write(out);
      Decoder in = uplink().channel.receive(tree().store()).second;
      return read_result(in);
    } catch (const std::bad_alloc&) {
      std::_Exit(worker_out_of_memory);
    } catch (...) {
      // The host has gone, or the two no longer agree on what was said.
      std::_Exit(EXIT_FAILURE);
    }
  }

  /// The result that came with the call, once, if this is the request for it.
  std::optional<Result<Content>> take_ahead(const wayside_request& request) {
    const std::scoped_lock lock(uplink().mutex);
    if (!ahead || !is_passed_on(request, *link())) return std::nullopt;
    send_evidence();
    uplink().channel.write(Message::took_ahead);
    return std::exchange(ahead, std::nullopt);
  }

  wayside_status progress(double fraction, wayside_string stage) noexcept try {
    constexpr double worth_telling = 0.002;
    if (heading_.wants_progress && fraction >= 0) {
      const std::scoped_lock lock(uplink().mutex);
      if (std::abs(fraction - told_) >= worth_telling || read_text(stage) != stage_) {
        told_ = fraction;
        stage_ = read_text(stage);
        uplink().channel.write(Message::progress).number(std::bit_cast<std::uint64_t>(fraction)).text(stage_);
        uplink().channel.flush();
      }
    }
    return tree().cancelled() ? WAYSIDE_CANCELLED : WAYSIDE_OK;
  } catch (...) {
    return WAYSIDE_CANCELLED;
  }

  std::optional<Result<Content>> ahead;

 private:
  const Heading& heading_;
  bool reads_files_;
  double told_ = -1;
  std::string stage_;
};

template <class Body>
wayside_result in_worker(const wayside_call* context, Body body) {
  return guarded(context, [&](CallContext&) { return body(WorkerContext::from(context)); });
}

Result<Content> forward_request(WorkerContext& call, Message kind, const wayside_request* given,
                                std::uint64_t session = 0) {
  const wayside_request request = read_request(given);
  if (kind != Message::probe && kind != Message::register_content) refuse_in_probe(call);
  if (auto ahead = kind == Message::load ? call.take_ahead(request) : std::nullopt) return *std::move(ahead);
  return call.forward(kind, [&](Encoder& out) {
    out.number(request.flags)
        .text(read_text(request.kind))
        .text(read_text(request.source))
        .text(read_text(request.plugin));
    out.content(Content::share(request.input)).content(Content::share(request.parameters)).number(session);
  });
}

template <Message Kind>
wayside_result chain(const wayside_call* context, const wayside_request* given) {
  return in_worker(context, [&](WorkerContext& call) { return forward_request(call, Kind, given); });
}

template <Message Kind>
wayside_result with_content(const wayside_call* context, const wayside_content* given) {
  return in_worker(context, [&](WorkerContext& call) {
    refuse_in_probe(call);
    return call.forward(Kind, [content = read_content(given)](Encoder& out) { out.content(content); });
  });
}

/// Here a session's handle is the number that the host knows it by.
struct SessionNumber {
  std::uint64_t value;
};

wayside_result open_session(const wayside_call* context, const wayside_request* given,
                            wayside_session_handle** handle) {
  return in_worker(context, [&](WorkerContext& call) {
    if (handle == nullptr) reject_argument("open_session needs somewhere to put the handle");
    std::unique_lock lock(uplink().mutex);
    auto number = std::make_unique<SessionNumber>(++uplink().sessions);
    lock.unlock();
    auto result = forward_request(call, Message::open_session, given, number->value);
    if (result) *handle = reinterpret_cast<wayside_session_handle*>(number.release());
    return result;
  });
}

wayside_result query_session(const wayside_call* context, wayside_session_handle* handle,
                             const wayside_content* query) {
  return in_worker(context, [&](WorkerContext& call) {
    const std::uint64_t number = handle != nullptr ? reinterpret_cast<SessionNumber*>(handle)->value : 0;
    return call.forward(Message::query_session,
                        [&, content = read_content(query)](Encoder& out) { out.number(number).content(content); });
  });
}

void close_session(wayside_session_handle* handle) {
  const std::unique_ptr<SessionNumber> number(reinterpret_cast<SessionNumber*>(handle));
  const std::scoped_lock lock(uplink().mutex);
  if (number) uplink().channel.write(Message::close_session).number(number->value);
}

Result<Content> take(wayside_result result) { return take_from_plugin(result); }

wayside_result register_reference(const wayside_call* context, const wayside_request* given) {
  return in_worker(context, [&](WorkerContext& call) {
    const wayside_request request = read_request(given);
    if (request.input == nullptr && !call.reaches(read_text(request.source))) {
      return forward_request(call, Message::register_content, given);
    }
    return take(host_tables().v1.register_content(context, given));
  });
}

wayside_result find(const wayside_call* context, wayside_string path) {
  return in_worker(context, [&](WorkerContext& call) {
    if (call.reaches(read_text(path))) return find_path(call, read_text(path));
    return call.forward(Message::find, [&](Encoder& out) { out.text(read_text(path)); });
  });
}

wayside_result read(const wayside_call* context, wayside_string path, std::uint64_t offset, std::uint64_t size) {
  return in_worker(context, [&](WorkerContext& call) -> Result<Content> {
    if (call.reaches(read_text(path))) return read_path(call, read_text(path), offset, size);
    return call.forward(Message::read, [&](Encoder& out) { out.text(read_text(path)).number(offset).number(size); });
  });
}

wayside_result list(const wayside_call* context, wayside_string path) {
  return in_worker(context, [&](WorkerContext& call) {
    return call.forward(Message::list, [text = read_text(path)](Encoder& out) { out.text(text); });
  });
}

wayside_result provenance(const wayside_call* context) {
  return in_worker(context, [](WorkerContext& call) { return call.forward(Message::provenance, [](Encoder&) {}); });
}

wayside_status progress(const wayside_call* context, double fraction, wayside_string stage) {
  return WorkerContext::from(context).progress(fraction, stage);
}

wayside_host_v2 worker_tables() {
  wayside_host_v2 tables = host_tables();
  tables.describe = chain<Message::describe>;
  wayside_host_v1& first = tables.v1;
  first.probe = chain<Message::probe>;
  first.load = chain<Message::load>;
  first.generate = chain<Message::generate>;
  first.encode = chain<Message::encode>;
  first.open_session = open_session;
  first.query_session = query_session;
  first.close_session = close_session;
  first.register_content = register_reference;
  first.resolve = with_content<Message::resolve>;
  first.traverse = with_content<Message::traverse>;
  first.find = find;
  first.read = read;
  first.list = list;
  first.provenance = provenance;
  first.progress = progress;
  return tables;
}

const void* worker_interface(const wayside_call* call, wayside_string name) {
  static const wayside_host_v2 tables = worker_tables();
  if (detail::from_abi(name) == WAYSIDE_HOST_V1) return &tables.v1;
  return detail::from_abi(name) == WAYSIDE_HOST_V2 ? &tables : host_interface(call, name);
}

class Server {
 public:
  /// `script` is null unless the plugin is one.
  Server(Decoder start, std::shared_ptr<ServedPlugin> script)
      : unopened_script_(std::move(script)),
        plugin_(read_plugin(start)),
        engine_(read_options(start), nullptr),
        registry_(engine_.registry()),
        store_(registry_->limits()) {}

  /// Ends by throwing Hangup.
  void serve() {
    while (true) {
      auto [kind, in] = uplink().channel.receive(store_);
      Result<Content> result = Content();
      if (kind == Message::close) {
        session_.reset();
      } else {
        result = answer(kind, in);
      }
      const std::scoped_lock lock(uplink().mutex);
      write_result(uplink().channel.write(Message::done), result);
      uplink().channel.flush();
      uplink().channel.forget_content();
    }
  }

 private:
  std::shared_ptr<Plugin> read_plugin(Decoder& in) const {
    if (in.text() != version()) in.reject("the worker and its host are of different versions of Wayside");
    PluginInfo info{.id = std::string(in.text()), .library = std::string(in.text())};
    FoundPlugin found{std::move(info), unopened_script_ ? served_entry : nullptr, unopened_script_};
    return std::make_shared<Plugin>(std::move(found), std::make_shared<Libraries>());
  }

  static HostOptions read_options(Decoder& in) {
    HostOptions options{.user_plugins = false,
                        .bundled_plugins = false,
                        .configuration = Configuration(),
                        .root = std::string(in.text())};
    in.raw(sizeof(Limits)).copy(reinterpret_cast<char*>(&options.configuration->limits), sizeof(Limits));
    if (!in.at_end()) change(options.later).hosts_types = in.content();
    return options;
  }

  Result<Content> answer(Message kind, Decoder& in) {
    const Heading heading(in);
    if (std::exchange(polls_, heading.polls) != heading.polls) engine_.resolver().forget();
    const CallOptions options{cancellation().begin(heading.number)};
    RequestTree tree(engine_, options);
    CallContext root(tree, heading.folder);
    if (kind == Message::call) return call_plugin(root, heading, in);

    if (kind != Message::query || !session_) in.reject("a message is out of turn");
    const Candidate& candidate = session_->candidate();
    const ChainLink link{.operation = Operation::query_session, .candidate = candidate, .kind = candidate.key};
    WorkerContext call(root, link, heading, heading.native_files);
    return ended(call, session_->answer(call, in.content()));
  }

  Result<Content> call_plugin(CallContext& root, const Heading& heading, Decoder& in) {
    const auto operation = static_cast<Operation>(in.number(static_cast<std::uint64_t>(Operation::read_archive)));
    if (session_ || operation == Operation::query_session) in.reject("a message is out of turn");
    // An open session keeps pointing at this.
    capability_ = {.role = role_of(operation), .kinds = {std::string(in.text())}};
    capability_.name = in.text();
    const Candidate candidate{plugin_, &capability_, capability_.name};
    const bool guessing = in.number() != 0;
    const std::string name(in.text());
    const bool reads_files = in.number() != 0 && heading.native_files;
    Source source(Found{{nullptr, name}, read_file_type(in)});
    const Content input = in.content();
    const ChainLink link{
        operation, candidate, candidate.key, guessing,    source.type != FileType::missing ? &source : nullptr,
        name,      input,     nullptr,       in.content()};
    const std::size_t entry = in.number();
    const Request request{.input = in.content()};

    if (reads_files && link.source != nullptr) source.lookup = engine_.resolver().find(name);
    if (unopened_script_) {
      WorkerContext opening(root, link, heading, reads_files);
      if (Result<Content> opened = ended(opening, run_script(opening)); !opened) return opened;
    }
    if (in.number() != 0) {
      if (operation != Operation::load) in.reject("only a load comes with a probe");
      const ChainLink probing = link.doing(Operation::probe);
      WorkerContext probe(root, probing, heading, reads_files);
      Result<Content> taken = ended(probe, invoke(probe, {Operation::probe, request}));
      if (!taken && taken.status() != Status::unsupported) return taken;
    }
    WorkerContext call(root, link, heading, reads_files);
    if (in.number() != 0) call.ahead = read_result(in);
    return ended(call,
                 invoke(call, {.operation = operation, .request = request, .entry = entry, .session = &session_}));
  }

  Result<Content> run_script(WorkerContext& call) {
    Result<Content> opened = take((*unopened_script_)(open_script, &call, nullptr));
    if (!opened) return unusable(call, opened.error());
    unopened_script_.reset();
    return opened;
  }

  static Result<Content> ended(WorkerContext& call, Result<Content> result) {
    const std::scoped_lock lock(uplink().mutex);
    call.send_evidence();
    return result;
  }

  std::shared_ptr<ServedPlugin> unopened_script_;
  std::shared_ptr<Plugin> plugin_;
  Engine engine_;
  std::shared_ptr<const Registry> registry_;
  RecordStore store_;
  std::uint64_t polls_ = 0;
  Capability capability_;
  std::shared_ptr<OpenSession> session_;
};

/// Runs beside the plugin, so that even one that hangs does not outlive its host.
void watch_lifeline() {
  CallNumberBytes number{};
  for (std::size_t filled = 0;
       const auto count = uplink().connections.lifeline.receive(std::span(number).subspan(filled));) {
    filled = (filled + *count) % number.size();
    if (filled == 0 && *count > 0) cancellation().cancel(std::bit_cast<std::uint64_t>(number));
  }
  std::_Exit(EXIT_FAILURE);
}

int work_for_host(std::shared_ptr<ServedPlugin> script) {
  try {
    uplink();
    std::thread(watch_lifeline).detach();
    const Limits limits;
    RecordStore store(limits);
    Server(uplink().channel.receive(store).second, std::move(script)).serve();
  } catch (const std::bad_optional_access&) {
    std::fputs("wayside-worker: this program is started by the Wayside host, to run an isolated plugin\n", stderr);
  } catch (const Hangup&) {
    return EXIT_SUCCESS;
  } catch (const std::bad_alloc&) {
    return worker_out_of_memory;
  } catch (const std::exception& exception) {
    std::fprintf(stderr, "wayside-worker: %s\n", exception.what());
  }
  return EXIT_FAILURE;
}

}  // namespace

int run_worker() { return work_for_host(nullptr); }

}  // namespace wayside::host

int wayside_private_run_script_worker(wayside_serve serve) {
  return wayside::host::work_for_host(std::make_shared<wayside::host::ServedPlugin>(serve, nullptr));
}
