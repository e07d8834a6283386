find_package(Boost QUIET)
wayside_require(Boost_FOUND libboost-dev)
wayside_add_benchmark(tube tube SOURCES reference.cpp tube.cpp LIBRARIES Boost::headers PLUGINS tube elevation heightmap)
# Boost 1.74's graph headers include some of Boost's own deprecated ones.
target_compile_definitions(bench_tube PRIVATE BOOST_ALLOW_DEPRECATED_HEADERS)
set_target_properties(bench_tube PROPERTIES UNITY_BUILD OFF)  # In a batch, g++ warns of the reference's private types.
