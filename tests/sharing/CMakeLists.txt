find_package(LibArchive REQUIRED)
find_package(nlohmann_json REQUIRED)
wayside_add_test(sharing SOURCES finding_test.cpp packages_test.cpp
                 LIBRARIES LibArchive::LibArchive nlohmann_json::nlohmann_json PLUGINS wayside_cli color-key)
if(TARGET sharing_test)
  add_dependencies(sharing_test plain-c plain-c-rebuilt)
endif()
