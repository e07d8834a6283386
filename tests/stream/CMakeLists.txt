# The rest of streaming's tests are in tests/host, which also runs under ThreadSanitizer.
wayside_add_test(stream SOURCES allocation_test.cpp dxt_test.cpp manual_test.cpp PLUGINS image color-key terrain-model)
