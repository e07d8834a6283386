// The one validator.
#pragma once

#include <wayside/host/configuration.hpp>

namespace wayside::host {

/// Throws Failure if a record breaks the rules for all content, or those of its type or of a type that it extends.
void validate(const Content& content, const Limits& limits);

}  // namespace wayside::host
