#include "references.hpp"

#include <deque>
#include <unordered_set>

namespace wayside::cli {

namespace {

void find_lazy(const Content& record, std::unordered_set<const wayside_content*>& seen, std::deque<Reference>& found) {
  if (!seen.insert(record.record()).second) return;
  if (const auto reference = record.as<Reference>(); reference && !reference->wrapped()) found.push_back(*reference);
  for (const wayside_child& child : record.children()) find_lazy(Content::share(child.content), seen, found);
}

}  // namespace

void resolve_all(Host& host, const Content& content, const CallOptions& call,
                 const std::function<void(const Reference&, const Outcome<Content>&)>& visit) {
  std::deque<Reference> waiting;
  const auto add_those_in = [&](const Content& root) {
    std::unordered_set<const wayside_content*> seen;
    find_lazy(root, seen, waiting);
  };
  std::unordered_set<std::string> resolved;
  for (add_those_in(content); !waiting.empty() && !call.cancel.stop_requested(); waiting.pop_front()) {
    if (!resolved.insert(digest(waiting.front())).second) continue;
    const auto loaded = host.resolve(waiting.front(), {.cancel = call.cancel, .trace = call.trace});
    visit(waiting.front(), loaded);
    if (loaded) add_those_in(*loaded);
  }
}

}  // namespace wayside::cli
