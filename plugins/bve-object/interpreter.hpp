// Running a file's commands.
#pragma once

#include "model.hpp"
#include "statements.hpp"

namespace bve_object {

/// Every builder of the result has faces. Throws Failure only at a limit or on cancellation.
Model interpret(IHost& host, std::string_view text, Syntax syntax, Problems& problems);

}  // namespace bve_object
