// The commands. Each gives the program's exit status.
#pragma once

#include "cli/options.hpp"

namespace wayside::cli {

struct CodeFilter;

using Paths = std::vector<std::string>;

int convert(const Options& options, const Paths& files, const Paths& outputs, bool watch);
int generate(const Options& options, const std::string& name, const Paths& outputs);
int inspect(const Options& options, const Paths& files);
int check(const Options& options, const Paths& paths, const CodeFilter& filter);
int explain(const Options& options, const std::string& file, bool follow);
int plugins(const Options& options, const std::string& id);
int new_project(const std::string& folder, const std::string& pattern, const std::string& language);
int validate(const Options& options, const std::string& folder, const Paths& samples, double seconds);
int pack(const Options& options, const std::string& folder, const std::string& output);
int install(const Options& options, const std::string& file);
int remove_plugin(const Options& options, const std::string& id);

// `plugins` and `validate` start the program again with these first arguments, for work that may crash. The functions
// return only if somebody else gave them.
inline constexpr const char* open_apart_command = "--open-apart";
inline constexpr const char* check_apart_command = "--check-apart";
void open_apart(const Texts& arguments);
void check_apart(const Texts& arguments);

/// A path in the installation that this program is part of, such as "share/wayside".
std::string installed(const std::string& path);

}  // namespace wayside::cli
