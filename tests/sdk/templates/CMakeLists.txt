# Every template of `wayside new`, in both languages, against its own test.
foreach(template loader override generator exporter)
  set(folder ${PROJECT_SOURCE_DIR}/sdk/templates/${template})
  add_executable(template_${template}_test ${folder}/test.cpp)
  target_link_libraries(template_${template}_test PRIVATE wayside_glue Wayside::testing)
  target_compile_options(template_${template}_test PRIVATE -O0)
  set_target_properties(template_${template}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  foreach(language cpp c)
    set(plugin template_${template}_${language})
    wayside_add_plugin(${plugin} SOURCES ${folder}/plugin.${language} MANIFEST ${folder}/plugin.toml
                       OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/templates)
    target_compile_options(${plugin} PRIVATE -O0)
    set_target_properties(${plugin} PROPERTIES OUTPUT_NAME my-plugin)
    add_test(NAME Template.PassesItsOwnTest/${template}.${language}
             COMMAND template_${template}_test $<TARGET_FILE_DIR:${plugin}>)
    add_test(NAME Template.Conforms/${template}.${language} COMMAND wayside_cli validate $<TARGET_FILE_DIR:${plugin}>)
  endforeach()
endforeach()

add_test(NAME Example.EmbedderLoadsASample COMMAND example_embed ${PROJECT_SOURCE_DIR}/sdk/samples/hut/hut.b3d)
set_tests_properties(Example.EmbedderLoadsASample PROPERTIES PASS_REGULAR_EXPRESSION "^[1-9][0-9]* triangles, by ")
add_test(NAME Example.APluginUsesTheEmbeddersInterface COMMAND example_horn)
set_tests_properties(Example.APluginUsesTheEmbeddersInterface PROPERTIES
  PASS_REGULAR_EXPRESSION "600 m to the crossing\n300 m to the crossing\nplaying horn at 0.8")
