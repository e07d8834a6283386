// For a plugin's entry file: IPlugin, IHost, and WAYSIDE_PLUGIN. Its other files need only ihost.hpp.
#pragma once

#include <wayside/detail/plugin_tables.hpp>

namespace wayside {

/// The entry point of a plugin class. An embedder passes it to the host to use a plugin linked into its own program.
template <class Plugin>
const void* plugin_entry(wayside_string name) noexcept {
  using Tables =
      detail::PluginTables<std::conditional_t<std::is_base_of_v<v2::IPlugin, Plugin>, v2::IPlugin, v1::IPlugin>>;
  static constexpr wayside_instance_v1 instance{Tables::template create<Plugin>, Tables::destroy};
  return detail::from_abi(name) == WAYSIDE_INSTANCE_V1 ? &instance : Tables::find(detail::from_abi(name));
}

}  // namespace wayside

/// Exports a default-constructible class derived from v1::IPlugin or v2::IPlugin. Write it once, outside any namespace.
#define WAYSIDE_PLUGIN(Plugin) \
  extern "C" const void* wayside_get_interface(wayside_string name) { return ::wayside::plugin_entry<Plugin>(name); }
