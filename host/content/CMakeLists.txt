file(GLOB rules CONFIGURE_DEPENDS rules/*.cpp)
target_sources(wayside_host PRIVATE facts.cpp hash.cpp record.cpp serializer.cpp type_table.cpp validator.cpp ${rules})
target_link_libraries(wayside_host PRIVATE Wayside::driving)

# The validator reads every number of every mesh, and g++ vectorises such loops only at -O3.
set_source_files_properties(validator.cpp rules/object.cpp TARGET_DIRECTORY wayside_host
                            PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
