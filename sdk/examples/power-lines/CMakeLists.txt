cmake_minimum_required(VERSION 3.25)
project(power-lines LANGUAGES CXX)

find_package(Wayside 1.1 REQUIRED)

wayside_add_plugin(power-lines SOURCES plugin.cpp LIBRARIES Wayside::geometry)
