wayside_add_benchmark(roads roads SOURCES roads.cpp LIBRARIES Wayside::random PLUGINS roads)

find_package(Boost QUIET)
wayside_require(Boost_FOUND libboost-dev)
wayside_add_benchmark(roads routes SOURCES ../tube/reference.cpp routes.cpp LIBRARIES Boost::headers
                      PLUGINS roads road-routes elevation heightmap)
# As for bench_tube, whose reference this shares.
target_compile_definitions(bench_routes PRIVATE BOOST_ALLOW_DEPRECATED_HEADERS)
set_target_properties(bench_routes PROPERTIES UNITY_BUILD OFF)
