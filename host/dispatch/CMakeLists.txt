target_sources(wayside_host PRIVATE
  answer.cpp arguments.cpp binding.cpp cache.cpp call_context.cpp callbacks.cpp candidates.cpp dispatch.cpp engine.cpp
  inheritance.cpp invocation.cpp log.cpp memos.cpp no_taker.cpp probing.cpp references.cpp request_tree.cpp
  served_plugin.cpp sources.cpp tracing.cpp traversal.cpp)
