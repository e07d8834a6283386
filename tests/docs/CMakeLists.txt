find_package(PkgConfig REQUIRED)
pkg_check_modules(CMARK REQUIRED IMPORTED_TARGET libcmark-gfm)
find_package(nlohmann_json REQUIRED)

file(GLOB plugins RELATIVE ${PROJECT_SOURCE_DIR}/plugins CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/plugins/*/plugin.toml)
list(TRANSFORM plugins REPLACE "/.*" "")
wayside_add_test(docs SOURCES blocks_test.cpp markdown.cpp pages_test.cpp snippets_test.cpp
                 LIBRARIES PkgConfig::CMARK nlohmann_json::nlohmann_json Wayside::driving Wayside::text
                 PLUGINS wayside_cli wayside_viewer example_embed example_horn example_simulator ${plugins})

wayside_require(WAYSIDE_TEST_PYTHON "python3-numpy and python3-pytest")
add_test(NAME Manual.TablesOfParametersMatchTheManifests
         COMMAND ${WAYSIDE_TEST_PYTHON} -B -m pytest -q -p no:cacheprovider -W error
                 ${CMAKE_CURRENT_SOURCE_DIR}/test_parameter_tables.py)
set_tests_properties(Manual.TablesOfParametersMatchTheManifests PROPERTIES LABELS docs)
