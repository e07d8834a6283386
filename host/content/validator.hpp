// The one validator.
#pragma once

#include <wayside/host/configuration.hpp>

namespace wayside::host {

class TypeTable;

/// Throws Failure if a record breaks the rules for all content, or the rules or declaration of its type or of a type
/// that it extends. `declared` may be null.
void validate(const Content& content, const Limits& limits, const TypeTable* declared);

/// Whether the host has rules for just this type, or makes it itself. No plugin may declare such a type.
bool is_hosts_type(std::string_view type);

}  // namespace wayside::host
