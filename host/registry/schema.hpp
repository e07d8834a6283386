// Parameter values against their declarations.
#pragma once

#include <wayside/host/plugin_info.hpp>

namespace wayside::host {

/// The value in its declared type, if it is one and lies in range. A `path` starts from `folder`. A path given for
/// content stays as it is: loading it is up to the caller.
Result<Value> convert(const ParameterInfo& declared, const Value& value, std::string_view folder);

inline bool applies(const ParameterInfo& declared, PluginRole role) {
  return declared.roles.empty() ||
         std::find(declared.roles.begin(), declared.roles.end(), role) != declared.roles.end();
}

}  // namespace wayside::host
