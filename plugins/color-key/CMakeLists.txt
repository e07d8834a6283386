wayside_add_plugin(color-key SOURCES plugin.cpp keying.cpp)
# At -O2, g++ does not vectorise loops of unknown length, such as those over a row of texels.
target_compile_options(color-key PRIVATE $<$<CONFIG:Release>:-O3>)
