// Which system this is built for, and what things are called there.
#pragma once

#include <string_view>

namespace wayside::platform {

#ifdef _WIN32
inline constexpr bool is_windows = true;
#else
inline constexpr bool is_windows = false;
#endif

inline constexpr std::string_view system_name = is_windows ? "Windows" : "Linux";
inline constexpr std::string_view library_extension = is_windows ? ".dll" : ".so";
inline constexpr std::string_view program_extension = is_windows ? ".exe" : "";

}  // namespace wayside::platform
