target_sources(wayside_host PRIVATE
  answer.cpp arguments.cpp binding.cpp cache.cpp call.cpp callbacks.cpp candidates.cpp dispatch.cpp invocation.cpp references.cpp
  sources.cpp traversal.cpp)
