#include "dispatch/served_plugin.hpp"

#include <wayside/content.hpp>
#include <wayside/wayside.h>

namespace wayside::host {

namespace {

template <std::uint32_t Operation>
wayside_result pass_to_serve(void* instance, const wayside_call* call, const wayside_request* request) {
  return (*static_cast<const ServedPlugin*>(instance))(Operation, call, request);
}

}  // namespace

const void* served_entry(wayside_string name) {
  static constexpr wayside_loader_v2 loader{
      {pass_to_serve<WAYSIDE_OPERATION_PROBE>, pass_to_serve<WAYSIDE_OPERATION_LOAD>},
      pass_to_serve<WAYSIDE_OPERATION_DESCRIBE>};
  static constexpr wayside_generator_v1 generator{pass_to_serve<WAYSIDE_OPERATION_GENERATE>};
  static constexpr wayside_exporter_v1 exporter{pass_to_serve<WAYSIDE_OPERATION_ENCODE>};
  if (from_abi(name) == WAYSIDE_LOADER_V2) return &loader;
  if (from_abi(name) == WAYSIDE_GENERATOR_V1) return &generator;
  return from_abi(name) == WAYSIDE_EXPORTER_V1 ? &exporter : nullptr;
}

}  // namespace wayside::host
