// A FileSystem over the C API's table of file functions.
#pragma once

#include "embed/c/boundary.hpp"

namespace wayside::c_api {

/// Throws Failure if the table lacks a function.
std::shared_ptr<FileSystem> make_file_system(const wayside_file_system& files);

}  // namespace wayside::c_api
