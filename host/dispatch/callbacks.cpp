// The host's C tables.
#include <wayside/detail/abi.hpp>

#include "dispatch/arguments.hpp"
#include "dispatch/binding.hpp"
#include "dispatch/invocation.hpp"
#include "dispatch/references.hpp"
#include "dispatch/sources.hpp"
#include "dispatch/traversal.hpp"
#include "engine.hpp"
#include "limit_fields.hpp"

struct wayside_session_handle {
  std::shared_ptr<wayside::host::OpenSession> session;
};

namespace wayside::host {

namespace {

struct ChainedRequest {
  Request request;
  bool next;
};

ChainedRequest read_chained(const Call& call, const wayside_request* given) {
  const wayside_request plain = read_request(given);
  ChainedRequest chained{detail::from_abi(plain), (plain.flags & WAYSIDE_REQUEST_NEXT) != 0};
  if (chained.next) remove_callers_defaults(*call.task(), chained.request.parameters);
  return chained;
}

void refuse_in_probe(const Call& call) {
  if (call.task()->operation == Operation::probe)
    reject_argument("a probe may read files and probe, but not load or place");
}

wayside_result allocate(const wayside_call* context, std::uint64_t size, void** data) {
  return guarded(context, [&](Call& call) -> Result<Content> {
    if (data == nullptr) reject_argument("allocate needs somewhere to put the address");
    auto memory = call.job().store().allocate(size);
    if (!memory) return memory.error();
    *data = memory->data.data();
    return std::move(memory->owner);
  });
}

wayside_result seal(const wayside_call* context, const wayside_draft* draft) {
  return guarded(context, [&](Call& call) { return call.job().store().seal(read_sized(draft)); });
}

wayside_result fail(const wayside_call* context, wayside_status status, const wayside_diagnostic* reason) {
  wayside_result result = guarded(context, [&](Call& call) -> Result<Content> {
    return make_diagnostic(call.job().store(), read_diagnostic(reason));
  });
  result.status = status == WAYSIDE_OK ? WAYSIDE_FAILED : status;
  return result;
}

template <Operation What>
wayside_result chain(const wayside_call* context, const wayside_request* given) {
  return guarded(context, [&](Call& call) {
    if (What != Operation::probe) refuse_in_probe(call);
    const auto [request, next] = read_chained(call, given);
    return serve(call, {.operation = What, .request = request, .next = next});
  });
}

wayside_result open_session(const wayside_call* context, const wayside_request* given,
                            wayside_session_handle** handle) {
  return guarded(context, [&](Call& call) {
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
  return guarded(context, [&](Call& call) -> Result<Content> {
    if (handle == nullptr) reject_argument("the session is null");
    return call.absorb(*handle->session->query(call, read_content(query, Parameters::type_name)));
  });
}

void close_session(wayside_session_handle* handle) { delete handle; }

wayside_result register_reference(const wayside_call* context, const wayside_request* given) {
  return guarded(context, [&](Call& call) { return register_content(call, read_chained(call, given).request); });
}

wayside_result resolve_reference(const wayside_call* context, const wayside_content* reference) {
  return guarded(context, [&](Call& call) {
    refuse_in_probe(call);
    return resolve(call, read_content(reference));
  });
}

wayside_result place(const wayside_call* context, const wayside_placement* placements, std::uint64_t count) {
  return guarded(context, [&](Call& call) -> Result<Content> {
    refuse_in_probe(call);
    if (placements == nullptr && count > 0) reject_argument("the placements are null");
    if (auto placed = call.place({placements, count}); !placed) return placed.error();
    return Content();
  });
}

wayside_result traverse_content(const wayside_call* context, const wayside_content* content) {
  return guarded(context, [&](Call& call) {
    refuse_in_probe(call);
    return traverse(call, read_content(content));
  });
}

wayside_result find(const wayside_call* context, wayside_string path) {
  return guarded(context, [&](Call& call) { return find_path(call, read_text(path)); });
}

wayside_result read(const wayside_call* context, wayside_string path, std::uint64_t offset, std::uint64_t size) {
  return guarded(context, [&](Call& call) { return read_path(call, read_text(path), offset, size); });
}

wayside_result list(const wayside_call* context, wayside_string path) {
  return guarded(context, [&](Call& call) { return list_path(call, read_text(path)); });
}

void report(const wayside_call* context, const wayside_diagnostic* diagnostic) {
  const wayside_result result = guarded(context, [&](Call& call) -> Result<Content> {
    call.report(read_diagnostic(diagnostic));
    return Content();
  });
  Content::adopt(result.content);
}

wayside_result provenance(const wayside_call* context) {
  return guarded(context, [&](Call& call) {
    const Report none;
    const Report& origin = call.job().origin != nullptr ? *call.job().origin : none;
    Evidence all{{origin.diagnostics().begin(), origin.diagnostics().end()}};
    all.add({call.diagnostics()});
    all.remove_repeats();

    Builder builder(call.job().store(), Provenance::type_name);
    builder.text("plugin", origin.plugin()).text("source", origin.name());
    for (Diagnostic& each : all.diagnostics) {
      if (each.location.file == origin.source()) each.location.file = origin.name();
      builder.add("diagnostic", make_diagnostic(call.job().store(), each));
    }
    return builder.seal();
  });
}

wayside_status progress(const wayside_call* context, double fraction, wayside_string stage) {
  Call& call = Call::from(context);
  try {
    call.job().progress(call.depth, fraction, read_text(stage));
  } catch (...) {
    return WAYSIDE_CANCELLED;
  }
  return call.job().cancelled() ? WAYSIDE_CANCELLED : WAYSIDE_OK;
}

std::uint64_t limit(const wayside_call* context, std::uint32_t which) {
  return value_of(Call::from(context).job().limits(), static_cast<Limit>(which));
}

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
  return Call::from(call).job().engine().find_interface(detail::from_abi(name));
}

}  // namespace wayside::host
