target_sources(wayside_host PRIVATE
  configuration.cpp discovery.cpp library.cpp manifest.cpp misplaced.cpp parameter_names.cpp plugin.cpp registry.cpp
  schema.cpp settings_file.cpp sharing.cpp versions.cpp)
