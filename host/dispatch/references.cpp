#include "dispatch/references.hpp"

#include <wayside/detail/abi.hpp>

#include "dispatch/dispatch.hpp"
#include "dispatch/sources.hpp"

namespace wayside::host {

Result<Content> register_content(CallContext& call, const Request& request) {
  Store& store = call.tree().store();
  const bool in_memory = request.input.is(Bytes::type_name) && request.kind != Bytes::type_name;
  if (request.input && !in_memory) {
    if (!request.input.is(request.kind)) {
      return Error{Status::invalid, "content of type '" + std::string(request.input.type()) +
                                        "' cannot be registered as '" + request.kind + "'"};
    }
    return make_reference(store, request.input, request.source.empty() ? "" : call.absolute(request.source));
  }
  if (request.source.empty()) return Error{Status::invalid, "the request names no source"};

  std::string source = call.absolute(request.source);
  bool of_plugin = false;
  if (!in_memory) {
    const auto found = locate(call, source);
    if (!found) return found.error();
    source = found->path();
    of_plugin = found->lookup->outside_root;
  }
  Parameters given = request.parameters;
  call.tree().registry().names().resolve_paths(given, call.folder());
  const auto parameters = detail::seal_unless_empty(store, given);
  if (!parameters) return parameters.error();

  std::vector arrays{draft_text("kind", request.kind), draft_text("plugin", request.plugin),
                     draft_text("source", source)};
  if (of_plugin) arrays.push_back(draft_array<bool>("of_plugin", {&of_plugin, 1}));
  std::array<wayside_child, 2> children{};
  std::size_t count = 0;
  if (in_memory) children[count++] = {WAYSIDE_LITERAL("bytes"), request.input.record()};
  if (*parameters) children[count++] = {WAYSIDE_LITERAL("parameters"), parameters->record()};
  return seal(store, Reference::type_name, arrays, std::span(children).first(count));
}

AnswerPtr dispatch_reference(CallContext& call, const Content& reference) {
  if (!reference.is(Reference::type_name)) {
    return share({Error{Status::invalid, "only a reference can be resolved"}});
  }
  const Reference view(reference);
  if (Content wrapped = view.wrapped()) {
    return share({std::move(wrapped), {}, {nullptr, std::string(view.source())}});
  }
  // Content outlives its host, and the one that resolves it may lack the plugin that declared a parameter.
  const Request request{.source = std::string(view.source()),
                        .kind = std::string(view.target_kind()),
                        .parameters = view.parameters(),
                        .plugin = std::string(view.plugin()),
                        .input = view.child("bytes"),
                        .hints = true};
  return dispatch(call, {.operation = Operation::load, .request = request, .reference = reference});
}

}  // namespace wayside::host
