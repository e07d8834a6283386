// Starting a program that cannot outlive this one.
#pragma once

#include <vector>

#include "platform/windows/win32.hpp"

namespace wayside::platform {

struct Launch {
  std::vector<std::string> command;  ///< A program's path, and its arguments.
  /// In the background it has no standard input, and does not hear Ctrl-C.
  bool background = false;
  std::vector<HANDLE> handles{};  ///< Inheritable ones. It gets no others but the standard streams.
  std::wstring variable{};        ///< NAME=VALUE, to add to its environment.
};

struct Launched {
  Handle job;  ///< When this closes, the process and its children are killed.
  Handle process;
};

/// Throws Failure if the program cannot be started.
Launched launch(Launch what);

}  // namespace wayside::platform
