wayside_require(WAYSIDE_TEST_PYTHON "python3-numpy and python3-pytest")
wayside_require(bve-route "the plugin bve-route")

wayside_add_benchmark(bindings python_route SOURCES python_route.cpp PLUGINS bve-route bve-object bve-animated)
target_compile_definitions(bench_python_route PRIVATE PYTHON="${WAYSIDE_TEST_PYTHON}")
