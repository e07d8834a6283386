target_sources(wayside_host PRIVATE
  configuration.cpp discovery.cpp library.cpp manifest.cpp plugin.cpp registry.cpp schema.cpp toml_table.cpp)
