// Parameter values against their declarations.
#pragma once

#include <wayside/host/plugin_info.hpp>

namespace wayside::host {

/// The value in its declared type, if it is one and lies in range. A path stays a path: loading it is the caller's job.
Result<Value> convert(const ParameterInfo& declared, const Value& value);

inline bool applies(const ParameterInfo& declared, PluginRole role) {
  return declared.roles.empty() ||
         std::find(declared.roles.begin(), declared.roles.end(), role) != declared.roles.end();
}

}  // namespace wayside::host
