target_sources(wayside_host PRIVATE
  built_in_types.cpp configuration.cpp declared_types.cpp discovery.cpp library.cpp manifest.cpp misplaced.cpp
  parameter_names.cpp plugin.cpp python.cpp registry.cpp schema.cpp settings_file.cpp sharing.cpp type_reader.cpp
  versions.cpp)
