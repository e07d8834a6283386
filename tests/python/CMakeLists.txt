# Python cannot open a library that was built with a sanitizer.
if(WAYSIDE_SANITIZE)
  return()
endif()
wayside_require(WAYSIDE_TEST_PYTHON "python3-numpy and python3-pytest")

file(GLOB files CONFIGURE_DEPENDS test_*.py)
foreach(file IN LISTS files)
  cmake_path(GET file STEM name)
  add_test(NAME Python.${name} COMMAND ${WAYSIDE_TEST_PYTHON} -B -m pytest -q -p no:cacheprovider -W error ${file}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(Python.${name} PROPERTIES LABELS python TIMEOUT 300
                       ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python)
endforeach()

add_test(NAME Example.TheSimulatorInPythonAgreesWithCpp
         COMMAND ${PROJECT_SOURCE_DIR}/tests/c/same-stations $<TARGET_FILE:example_stations_cpp>
                 ${WAYSIDE_TEST_PYTHON} -B ${PROJECT_SOURCE_DIR}/sdk/examples/stations/stations.py)
set_tests_properties(Example.TheSimulatorInPythonAgreesWithCpp PROPERTIES
                     LABELS python ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python)
