# One build of the glue for Wayside's own plugins and tests. It is not installed: a user's plugin may have another
# standard library, and so compiles glue.cpp itself.
add_library(wayside_glue STATIC glue.cpp)
target_compile_definitions(wayside_glue PUBLIC WAYSIDE_SEPARATE_GLUE)
target_compile_options(wayside_glue PRIVATE -ffunction-sections)
target_link_options(wayside_glue INTERFACE LINKER:--gc-sections)
if(MINGW)
  # The SDK's libraries have the same functions inline, and this linker does not let those give way.
  target_link_options(wayside_glue INTERFACE LINKER:--allow-multiple-definition)
endif()
target_link_libraries(wayside_glue PUBLIC Wayside::api)
set_target_properties(wayside_glue PROPERTIES UNITY_BUILD OFF)  # So that the .clang-tidy here applies.
