// The formats that this plugin reads itself. Each function throws wayside::Failure.
//
// A fault in vertices, faces or structure ends the load. One in looks is reported and mended.
#pragma once

#include <wayside/sdk/model.hpp>
#include <wayside/sdk/text.hpp>

namespace models {

using wayside::Location;
using wayside::Request;
using wayside::Result;
using wayside::sdk::fail;
using wayside::sdk::ModelBuilder;
using wayside::sdk::quote;
using wayside::v1::IHost;

void read_gltf(IHost& host, const Request& request, ModelBuilder& builder);
void read_obj(IHost& host, const Request& request, ModelBuilder& builder);
void read_x(IHost& host, const Request& request, ModelBuilder& builder);

/// Reports a fault that `read` fails with, and what comes of it, and goes on. Limits and cancellation pass.
template <class Read>
void read_or_report(IHost& host, std::string_view consequence, const Read& read) try {
  read();
} catch (const wayside::Failure& failure) {
  if (failure.error().status != wayside::Status::failed) throw;
  host.error(failure.error().message + "; " + std::string(consequence), failure.error().location);
}

inline bool is_index(double value, std::size_t count) {
  return value >= 0 && value < static_cast<double>(count) && value == std::floor(value);
}

/// From 16 numbers, of which each four are an axis or the origin.
inline wayside::Transform to_transform(std::span<const double> m) {
  return {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

}  // namespace models
