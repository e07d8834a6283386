// A plugin that is one function, behind the tables that the host calls. Python's plugins are such.
#pragma once

#include <cstdint>

#include <wayside/c/embed/options.h>

namespace wayside::host {

/// The instance of a plugin whose entry is `served_entry`.
struct ServedPlugin {
  ServedPlugin(wayside_serve function, void* given) : serve(function), context(given) {}

  wayside_result operator()(std::uint32_t operation, const wayside_call* call, const wayside_request* request) const {
    wayside_result result{WAYSIDE_UNSUPPORTED, 0, nullptr};
    serve(context, operation, call, request, &result);
    return result;
  }

  wayside_serve serve;
  void* context;
};

const void* served_entry(wayside_string name);

}  // namespace wayside::host
