// The glue between C++ and the C ABI, compiled once for all the files that define WAYSIDE_SEPARATE_GLUE.
#include <wayside/detail/plugin_tables.hpp>
#include <wayside/glue/builder.hpp>
#include <wayside/glue/content.hpp>
#include <wayside/glue/files.hpp>
#include <wayside/glue/ihost.hpp>
#include <wayside/glue/material.hpp>
#include <wayside/glue/mesh.hpp>
#include <wayside/glue/object.hpp>
#include <wayside/glue/parameters.hpp>
#include <wayside/glue/placement.hpp>
#include <wayside/glue/provenance.hpp>
#include <wayside/glue/reference.hpp>
#include <wayside/glue/result.hpp>

namespace wayside::detail {

template class BasicPlugin<v1::IHost>;
template wayside_result create_instance(const wayside_call*, void**, v1::IPlugin* (*)()) noexcept;
template const void* find_table<v1::IPlugin>(std::string_view);

template class BasicPlugin<v2::IHost>;
template wayside_result create_instance(const wayside_call*, void**, v2::IPlugin* (*)()) noexcept;
template const void* find_table<v2::IPlugin>(std::string_view);

}  // namespace wayside::detail
