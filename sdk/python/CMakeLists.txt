# The package lies beside the host library, where the workers of scripts find it. In a build, `python` leads there.
set(folder lib/wayside/python)
file(GLOB files RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS wayside_worker.py wayside/*.py wayside/py.typed)
foreach(file IN LISTS files)
  set(copy ${PROJECT_BINARY_DIR}/${folder}/${file})
  add_custom_command(OUTPUT ${copy} COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/${file} ${copy}
                     DEPENDS ${file} COMMENT "Copying ${file}" VERBATIM)
  list(APPEND copies ${copy})
  cmake_path(GET file PARENT_PATH parent)
  install(FILES ${file} DESTINATION ${folder}/${parent})
endforeach()
add_custom_target(wayside_python ALL DEPENDS ${copies})
add_dependencies(wayside_worker wayside_python)
file(CREATE_LINK ${folder} ${PROJECT_BINARY_DIR}/python SYMBOLIC)
