#include <wayside/detail/abi.hpp>
#include <wayside/host.hpp>

#include "dispatch/dispatch.hpp"
#include "dispatch/engine.hpp"
#include "dispatch/invocation.hpp"
#include "dispatch/references.hpp"
#include "dispatch/sources.hpp"
#include "dispatch/traversal.hpp"
#include "embed/reporter.hpp"
#include "isolation/worker_pool.hpp"
#include "platform/path.hpp"
#include "registry/later.hpp"

namespace wayside {

namespace {

using host::Answer;
using host::AnswerPtr;
using host::CallContext;
using host::Operation;

/// Runs one top-level request. `work` takes the embedder's context and gives the answer.
template <class Work>
Outcome<Content> run(host::Engine& engine, const CallOptions& options, std::string_view name, Work work) {
  AnswerPtr answer;
  try {
    host::RequestTree tree(engine, options);
    CallContext call(tree, engine.working_folder());
    answer = work(call);
  } catch (const Failure& failure) {
    answer = std::make_shared<Answer>(Answer{failure.error()});
  } catch (const std::bad_alloc&) {
    answer = std::make_shared<Answer>(Answer{Error{Status::over_limit, "out of memory", {std::string(name)}}});
  }
  if (engine.log().wants(LogLevel::error)) {
    for (const Diagnostic& diagnostic : answer->evidence.diagnostics) engine.log().write(diagnostic);
    if (!answer->result && answer->result.status() != Status::declined) {
      engine.log().write(answer->result.error().diagnostic());
    }
  }
  Result<Content> result = answer->result;
  return {std::move(result), host::Reporter::report(std::move(answer), name)};
}

Outcome<Content> run(host::Engine& engine, const CallOptions& options, const host::DispatchRequest& asked) {
  return run(engine, options, asked.request.source, [&](CallContext& call) { return dispatch(call, asked); });
}

/// The answer for work that the host did itself, in `call`.
AnswerPtr own_answer(CallContext& call, Result<Content> result, std::string_view doing) {
  Answer answer{std::move(result), {}, {}, call.take_evidence()};
  answer.evidence.remove_repeats();
  if (call.tree().options().trace) {
    Trace trace{std::string(doing), 0, {}, std::move(call.traces())};
    for (const Trace& each : trace.calls) trace.seconds += each.seconds;
    answer.trace = std::make_shared<Trace>(std::move(trace));
  }
  return share(std::move(answer));
}

template <class T, class Convert>
Outcome<T> converted(const Outcome<Content>& outcome, Convert convert) {
  return {outcome ? Result<T>(convert(*outcome)) : Result<T>(outcome.error()), outcome};
}

/// Companions go first, so that the main file never names one that is not there yet.
Result<void> write_files(FileSystem& files, const std::string& path, const Bytes& bytes) {
  std::vector<std::pair<std::string, Bytes>> outputs;
  for (const wayside_child& child : bytes.children()) {
    const std::string_view name = detail::from_abi(child.name);
    if (file_name(name) != name || name == "." || name == "..") {
      return failed("the exporter asked to write '" + std::string(name) + "', which is not a plain file name", {path});
    }
    outputs.emplace_back(host::child_of(host::parent_of(path), name), Content::share(child.content));
  }
  outputs.emplace_back(path, bytes);
  for (const auto& [target, data] : outputs) {
    if (auto written = files.write(target, data.data()); !written) return failed(written.error().message, {target});
  }
  return {};
}

}  // namespace

void set_executor(HostOptions& options, std::shared_ptr<Executor> executor) {
  change(options.later).executor = std::move(executor);
}

Host::Host(HostOptions options)
    : engine_(std::make_shared<host::Engine>(std::move(options), host::make_worker_pool())) {}
Host::~Host() = default;

Outcome<Content> Host::load_kind(const Request& request, std::string_view kind, const CallOptions& options) {
  return run(*engine_, options, {Operation::load, request, kind});
}

Outcome<void> Host::probe(const Request& request, const CallOptions& options) {
  return converted<void>(run(*engine_, options, {Operation::probe, request}),
                         [](const Content&) { return Result<void>(); });
}

Outcome<Parameters> Host::describe(const Request& request, const CallOptions& options) {
  return converted<Parameters>(run(*engine_, options, {Operation::describe, request}), Parameters::from);
}

Outcome<Content> Host::generate_any(const Request& request, const CallOptions& options) {
  return run(*engine_, options, {Operation::generate, request});
}

Outcome<Session> Host::open_session(const Request& request, const CallOptions& options) {
  std::shared_ptr<host::OpenSession> session;
  const auto opened =
      run(*engine_, options, {.operation = Operation::open_session, .request = request, .session = &session});
  return converted<Session>(opened, [&](const Content&) { return Session(engine_, session); });
}

Outcome<Content> Session::query(const Parameters& query, const CallOptions& options) {
  return run(*engine_, options, {}, [&](CallContext& call) {
    return session_->query(call, *detail::seal_unless_empty(call.tree().store(), query));
  });
}

Outcome<Reference> Host::register_content(const Request& request) {
  return typed<Reference>(run(*engine_, {}, request.source, [&](CallContext& call) {
    return own_answer(call, host::register_content(call, request), "register");
  }));
}

Outcome<Content> Host::resolve_any(const Reference& reference, const CallOptions& options) {
  return run(*engine_, options, reference.source(),
             [&](CallContext& call) { return dispatch_reference(call, reference); });
}

Outcome<Instances> Host::traverse(const Content& content, const CallOptions& options) {
  return typed<Instances>(run(*engine_, options, {}, [&](CallContext& call) {
    return own_answer(call, host::traverse(call, content), "traverse");
  }));
}

Outcome<Bytes> Host::encode(const Request& request, const Report& origin, const CallOptions& options) {
  return typed<Bytes>(run(*engine_, options, request.source, [&](CallContext& call) {
    call.tree().origin = &origin;
    return dispatch(call, {Operation::encode, request});
  }));
}

Outcome<void> Host::save(const Request& request, const Report& origin, const CallOptions& options) {
  const Outcome<Bytes> encoded = encode(request, origin, options);
  if (!encoded) return {encoded.error(), encoded};
  return {write(request.source, *encoded), encoded};
}

Result<void> Host::write(std::string_view path, const Bytes& encoded) {
  const std::string absolute = host::absolute_path(engine_->working_folder(), path);
  Result<void> written = write_files(engine_->resolver().files(), absolute, encoded);
  if (!written) engine_->log().write(written.error().diagnostic());
  return written;
}

Outcome<Entry> Host::find(std::string_view path) {
  return typed<Entry>(
      run(*engine_, {}, path, [&](CallContext& call) { return own_answer(call, find_path(call, path), "find"); }));
}

Outcome<Bytes> Host::read(std::string_view path, std::uint64_t offset, std::uint64_t size) {
  return typed<Bytes>(run(*engine_, {}, path, [&](CallContext& call) {
    return own_answer(call, read_path(call, path, offset, size), "read");
  }));
}

Outcome<Listing> Host::list(std::string_view path) {
  return typed<Listing>(
      run(*engine_, {}, path, [&](CallContext& call) { return own_answer(call, list_path(call, path), "list"); }));
}

std::vector<PluginInfo> Host::plugins() const {
  const auto registry = engine_->registry();
  std::vector<PluginInfo> list;
  for (const auto& plugin : registry->plugins()) list.push_back(plugin->info());
  return list;
}

std::vector<Diagnostic> Host::problems() const { return engine_->registry()->problems(); }
void Host::configure(Configuration configuration) { engine_->configure(std::move(configuration)); }
std::vector<std::string> Host::poll_changes() { return engine_->poll_changes(); }

Limits Host::limits() const { return engine_->registry()->limits(); }

Executor& Host::executor() const { return engine_->executor(); }

std::uint64_t Host::live_content() const {
  return static_cast<std::uint64_t>(std::max(engine_->census().use_count(), 1L) - 1);
}

Result<Allocation> Host::allocate(std::uint64_t size) {
  return host::RecordStore(engine_->registry()->limits(), engine_->census()).allocate(size);
}

Result<Content> Host::seal(const wayside_draft& draft) {
  const auto registry = engine_->registry();
  return host::RecordStore(registry->limits(), engine_->census(), &registry->types()).seal(draft);
}

std::string_view version() { return WAYSIDE_VERSION; }

}  // namespace wayside
