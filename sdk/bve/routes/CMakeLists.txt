# What the loaders of BVE's route formats share.
wayside_add_sdk_library(bve_routes INTERNAL SOURCES measure.cpp signal_head.cpp LIBRARIES Wayside::bve)
