// For a plugin's entry file: IPlugin, IHost, and WAYSIDE_PLUGIN. Its other files need only ihost.hpp.
#pragma once

#include <wayside/iplugin.hpp>
#include <wayside/wayside.h>

namespace wayside {

namespace detail {

// Base is a version of IPlugin. These two are defined in detail/plugin_tables.hpp.
template <class Base>
wayside_result create_instance(const wayside_call* call, void** instance, Base* (*make)()) noexcept;
template <class Base>
const void* find_table(std::string_view name);

template <class Base, class Plugin>
Base* make_plugin() {
  return new Plugin();
}

}  // namespace detail

/// The entry point of a plugin class. An embedder passes it to the host to use a plugin linked into its own program.
template <class Plugin>
const void* plugin_entry(wayside_string name) noexcept {
  using Base = std::conditional_t<std::is_base_of_v<v2::IPlugin, Plugin>, v2::IPlugin, v1::IPlugin>;
  static constexpr wayside_instance_v1 instance{[](const wayside_call* call, void** made) noexcept {
                                                  return detail::create_instance<Base>(
                                                      call, made, detail::make_plugin<Base, Plugin>);
                                                },
                                                [](void* made) noexcept { delete static_cast<Base*>(made); }};
  return from_abi(name) == WAYSIDE_INSTANCE_V1 ? &instance : detail::find_table<Base>(from_abi(name));
}

}  // namespace wayside

/// Exports a default-constructible class derived from v1::IPlugin or v2::IPlugin. Write it once, outside any namespace.
#define WAYSIDE_PLUGIN(Plugin) \
  extern "C" const void* wayside_get_interface(wayside_string name) { return ::wayside::plugin_entry<Plugin>(name); }

#ifndef WAYSIDE_SEPARATE_GLUE
#include <wayside/detail/plugin_tables.hpp>
#endif
