# Debian has GoogleTest for other systems only as source.
set(source /usr/src/googletest)
add_library(googletest STATIC
  ${source}/googletest/src/gtest-all.cc ${source}/googletest/src/gtest_main.cc ${source}/googlemock/src/gmock-all.cc)
target_include_directories(googletest SYSTEM PUBLIC ${source}/googletest/include ${source}/googlemock/include
                           PRIVATE ${source}/googletest ${source}/googlemock)
target_compile_options(googletest PRIVATE -O0 -w)
add_library(GTest::gmock ALIAS googletest)
add_library(GTest::gtest_main ALIAS googletest)
