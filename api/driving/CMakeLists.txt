# The functions of <wayside/driving.hpp>.
add_library(wayside_driving STATIC controls.cpp driving.cpp)
add_library(Wayside::driving ALIAS wayside_driving)
target_link_libraries(wayside_driving PUBLIC Wayside::api)
set_target_properties(wayside_driving PROPERTIES EXPORT_NAME driving)
install(TARGETS wayside_driving EXPORT Wayside ARCHIVE DESTINATION lib)
