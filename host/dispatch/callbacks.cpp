// The host's C tables.
#include <wayside/c/types.h>
#include <wayside/c/work.h>
#include <wayside/detail/abi.hpp>

#include "content/limit_fields.hpp"
#include "dispatch/arguments.hpp"
#include "dispatch/binding.hpp"
#include "dispatch/dispatch.hpp"
#include "dispatch/engine.hpp"
#include "dispatch/invocation.hpp"
#include "dispatch/references.hpp"
#include "dispatch/sources.hpp"
#include "dispatch/traversal.hpp"
#include "registry/declared_types.hpp"
#include "work/parallel.hpp"

struct wayside_session_handle {
  std::shared_ptr<wayside::host::OpenSession> session;
};

namespace wayside::host {

namespace {

struct ChainedRequest {
  Request request;
  bool next;
};

ChainedRequest read_chained(const CallContext& call, const wayside_request* given) {
  const wayside_request plain = read_request(given);
  ChainedRequest chained{detail::from_abi(plain), (plain.flags & WAYSIDE_REQUEST_NEXT) != 0};
  if (chained.next) remove_callers_defaults(call, chained.request.parameters);
  return chained;
}

wayside_result allocate(const wayside_call* context, std::uint64_t size, void** data) {
  return guarded(context, [&](CallContext& call) -> Result<Content> {
    if (data == nullptr) reject_argument("allocate needs somewhere to put the address");
    auto memory = call.tree().store().allocate(size);
    if (!memory) return memory.error();
    *data = memory->data.data();
    return std::move(memory->owner);
  });
}

wayside_result seal(const wayside_call* context, const wayside_draft* draft) {
  return guarded(context, [&](CallContext& call) {
    Result<Content> sealed = call.tree().store().seal(read_sized(draft));
    if (sealed.status() == Status::invalid) call.blame(Fault::bad_result, sealed.error());
    return sealed;
  });
}

/// The C++ glue of release 1.0 is compiled into its plugins, and has only these words to say so.
bool is_thrown(const wayside_diagnostic& reason) {
  const std::string_view message = read_text(reason.message);
  return (reason.flags & WAYSIDE_DIAGNOSTIC_THROWN) != 0 || message.starts_with("the plugin threw an exception") ||
         message == "the plugin ran out of memory";
}

wayside_result fail(const wayside_call* context, wayside_status status, const wayside_diagnostic* reason) {
  wayside_result result = guarded(context, [&](CallContext& call) -> Result<Content> {
    const Diagnostic diagnostic = read_diagnostic(reason);
    if (is_thrown(read_sized(reason))) call.blame(Fault::exception, failed(diagnostic.message));
    return make_diagnostic(call.tree().store(), diagnostic);
  });
  result.status = status == WAYSIDE_OK ? WAYSIDE_FAILED : status;
  return result;
}

template <Operation What>
wayside_result chain(const wayside_call* context, const wayside_request* given) {
  return guarded(context, [&](CallContext& call) {
    if (What != Operation::probe) refuse_in_probe(call);
    const auto [request, next] = read_chained(call, given);
    const bool for_content =
        What == Operation::generate && (read_sized(given).flags & WAYSIDE_REQUEST_FOR_CONTENT) != 0;
    return serve(
        call,
        {.operation = What, .request = request, .next = next, .optional = for_content, .for_content = for_content});
  });
}

wayside_result open_session(const wayside_call* context, const wayside_request* given,
                            wayside_session_handle** handle) {
  return guarded(context, [&](CallContext& call) {
    refuse_in_probe(call);
    if (handle == nullptr) reject_argument("open_session needs somewhere to put the handle");
    const auto [request, next] = read_chained(call, given);
    auto opened = std::make_unique<wayside_session_handle>();
    auto result = serve(
        call, {.operation = Operation::open_session, .request = request, .next = next, .session = &opened->session});
    if (result) *handle = opened.release();
    return result;
  });
}

wayside_result query_session(const wayside_call* context, wayside_session_handle* handle,
                             const wayside_content* query) {
  return guarded(context, [&](CallContext& call) -> Result<Content> {
    if (handle == nullptr) reject_argument("the session is null");
    return call.absorb(*handle->session->query(call, read_content(query, Parameters::type_name)));
  });
}

void close_session(wayside_session_handle* handle) { delete handle; }

wayside_result register_reference(const wayside_call* context, const wayside_request* given) {
  return guarded(context, [&](CallContext& call) { return register_content(call, read_chained(call, given).request); });
}

wayside_result resolve_reference(const wayside_call* context, const wayside_content* reference) {
  return guarded(context, [&](CallContext& call) {
    refuse_in_probe(call);
    return resolve(call, read_content(reference));
  });
}

wayside_result place(const wayside_call* context, const wayside_placement* placements, std::uint64_t count) {
  return guarded(context, [&](CallContext& call) -> Result<Content> {
    refuse_in_probe(call);
    if (placements == nullptr && count > 0) reject_argument("the placements are null");
    if (auto placed = call.place({placements, count}); !placed) return placed.error();
    return Content();
  });
}

wayside_result traverse_content(const wayside_call* context, const wayside_content* content) {
  return guarded(context, [&](CallContext& call) {
    refuse_in_probe(call);
    return traverse(call, read_content(content));
  });
}

wayside_result find(const wayside_call* context, wayside_string path) {
  return guarded(context, [&](CallContext& call) { return find_path(call, read_text(path)); });
}

wayside_result read(const wayside_call* context, wayside_string path, std::uint64_t offset, std::uint64_t size) {
  return guarded(context, [&](CallContext& call) { return read_path(call, read_text(path), offset, size); });
}

wayside_result list(const wayside_call* context, wayside_string path) {
  return guarded(context, [&](CallContext& call) { return list_path(call, read_text(path)); });
}

void report(const wayside_call* context, const wayside_diagnostic* diagnostic) {
  const wayside_result result = guarded(context, [&](CallContext& call) -> Result<Content> {
    call.report(read_diagnostic(diagnostic));
    return Content();
  });
  Content::adopt(result.content);
}

wayside_result provenance(const wayside_call* context) {
  return guarded(context, [&](CallContext& call) {
    const Report none;
    const Report& origin = call.tree().origin != nullptr ? *call.tree().origin : none;
    Evidence all{{origin.diagnostics().begin(), origin.diagnostics().end()}};
    all.add({call.diagnostics()});
    all.remove_repeats();

    Builder builder(call.tree().store(), Provenance::type_name);
    builder.text("plugin", origin.plugin()).text("source", origin.name());
    for (Diagnostic& each : all.diagnostics) {
      if (each.location.file == origin.source()) each.location.file = origin.name();
      builder.add("diagnostic", make_diagnostic(call.tree().store(), each));
    }
    return builder.seal();
  });
}

wayside_status progress(const wayside_call* context, double fraction, wayside_string stage) {
  CallContext& call = CallContext::from(context);
  try {
    call.tree().progress(call.depth, fraction, read_text(stage));
  } catch (...) {
    return WAYSIDE_CANCELLED;
  }
  return call.tree().cancelled() ? WAYSIDE_CANCELLED : WAYSIDE_OK;
}

std::uint64_t limit(const wayside_call* context, std::uint32_t which) {
  return value_of(CallContext::from(context).tree().limits(), static_cast<Limit>(which));
}

wayside_status for_each(const wayside_call* context, std::uint64_t count, wayside_status (*body)(void*, std::uint64_t),
                        void* state) try {
  if (body == nullptr) return WAYSIDE_INVALID;
  const CallContext& call = CallContext::from(context);
  RequestTree& tree = call.tree();
  std::atomic<wayside_status> first_failure = WAYSIDE_OK;
  for_each_index(tree.engine().executor(), tree.limits().threads, count, [&](std::uint64_t index) {
    const RunningPlugin running(call.link());
    const wayside_status status = tree.cancelled() ? WAYSIDE_CANCELLED : body(state, index);
    if (wayside_status none = WAYSIDE_OK; status != WAYSIDE_OK) first_failure.compare_exchange_strong(none, status);
    return status == WAYSIDE_OK;
  });
  return first_failure;
} catch (const std::bad_alloc&) {
  return WAYSIDE_OVER_LIMIT;
} catch (...) {
  return WAYSIDE_FAILED;
}

wayside_result declaration(const wayside_call* context, wayside_string type) {
  return guarded(context, [&](CallContext& call) -> Result<Content> {
    return merge_declarations(call.tree().store(), levels_of(call.tree().registry().types(), read_text(type)));
  });
}

constexpr wayside_work_v1 work_table{for_each};
constexpr wayside_types_v1 types_table{declaration};

constexpr wayside_host_v2 tables{.v1 = {.allocate = allocate,
                                        .seal = seal,
                                        .fail = fail,
                                        .probe = chain<Operation::probe>,
                                        .load = chain<Operation::load>,
                                        .generate = chain<Operation::generate>,
                                        .encode = chain<Operation::encode>,
                                        .open_session = open_session,
                                        .query_session = query_session,
                                        .close_session = close_session,
                                        .register_content = register_reference,
                                        .resolve = resolve_reference,
                                        .place = place,
                                        .traverse = traverse_content,
                                        .find = find,
                                        .read = read,
                                        .list = list,
                                        .report = report,
                                        .provenance = provenance,
                                        .progress = progress,
                                        .limit = limit},
                                 .describe = chain<Operation::describe>};

}  // namespace

const wayside_host_v2& host_tables() { return tables; }

const void* host_interface(const wayside_call* call, wayside_string name) {
  if (detail::from_abi(name) == WAYSIDE_HOST_V1) return &tables.v1;
  if (detail::from_abi(name) == WAYSIDE_HOST_V2) return &tables;
  if (detail::from_abi(name) == WAYSIDE_WORK_V1) return &work_table;
  if (detail::from_abi(name) == WAYSIDE_TYPES_V1) return &types_table;
  return CallContext::from(call).tree().engine().find_interface(detail::from_abi(name));
}

}  // namespace wayside::host
