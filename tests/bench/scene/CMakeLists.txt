find_package(Boost QUIET)
wayside_require(Boost_FOUND libboost-dev)
wayside_add_benchmark(scene scene SOURCES scene.cpp LIBRARIES Boost::headers Wayside::random)
# Boost 1.74's geometry headers include some of Boost's own deprecated ones.
target_compile_definitions(bench_scene PRIVATE BOOST_ALLOW_DEPRECATED_HEADERS)
