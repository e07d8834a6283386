// `new`: starts a plugin project from one of the SDK's templates.
#include <wayside/spelling.hpp>

#include "cli/terminal.hpp"
#include "commands.hpp"
#include "platform/file_operations.hpp"
#include "platform/path.hpp"
#include "platform/system.hpp"
#include "whole_files.hpp"

namespace wayside::cli {

namespace {

bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
bool is_separator(char c) { return c == '-' || c == '_'; }

void check_choice(const std::string& option, const std::string& given, const Texts& choices) {
  if (std::find(choices.begin(), choices.end(), given) != choices.end()) return;
  throw WrongUsage(option + " cannot be '" + given + "'" + suggestion(given, choices));
}

void check_id(const std::string& id) {
  const auto allowed = [](char c) { return is_letter(c) || is_separator(c) || (c >= '0' && c <= '9'); };
  if (id.empty() || !is_letter(id.front()) || !std::all_of(id.begin(), id.end(), allowed)) {
    throw WrongUsage("'" + id + "' cannot be a plugin's id; use letters, digits, '-' and '_', starting with a letter");
  }
  // The id is the name of its CMake target too.
  for (const std::string_view reserved : {"all", "clean", "help", "install", "package", "plugins", "test"}) {
    if (id == reserved) throw WrongUsage("'" + id + "' is a name that the build keeps for itself; choose another");
  }
}

/// "night-windows" gives NightWindowsPlugin, which cannot be a name of the API's.
std::string class_name(const std::string& id) {
  std::string name;
  bool starts_word = true;
  for (const char c : id) {
    if (!is_separator(c)) name += starts_word && c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
    starts_word = is_separator(c);
  }
  return name.ends_with("Plugin") && name != "IPlugin" ? name : name + (name == "I" ? "Impl" : "Plugin");
}

std::string filled_in(const std::string& pattern, const std::vector<std::pair<std::string, std::string>>& values) {
  if (native_file_system()->status(pattern).type != FileType::file) {
    throw Failure(failed("this template is missing from the installation", {pattern}));
  }
  const std::string unfilled = read_file(pattern);
  std::string text;
  // In one pass, since a value may hold the text of another placeholder.
  for (std::string_view rest = unfilled; !rest.empty();) {
    const auto found =
        std::find_if(values.begin(), values.end(), [&](const auto& each) { return rest.starts_with(each.first); });
    text += found != values.end() ? std::string_view(found->second) : rest.substr(0, 1);
    rest.remove_prefix(found != values.end() ? found->first.size() : 1);
  }
  return text;
}

using Files = std::vector<std::pair<std::string, std::string>>;

/// All of the files, or none of them and none of the folders on the way.
void write_project(const std::string& project, const Files& files) {
  Texts new_folders;
  for (std::string each = project; each != root_of(each); each = std::string(host::parent_of(each))) {
    if (native_file_system()->status(each).type != FileType::missing) break;
    if (!platform::is_link(each)) new_folders.push_back(each);
  }
  try {
    make_folder(project);
    for (const auto& [name, text] : files) write_file(host::child_of(project, name), text);
  } catch (const Failure&) {
    for (const auto& [name, text] : files) platform::remove_one(host::child_of(project, name));
    for (const std::string& each : new_folders) platform::remove_one(each);
    throw;
  }
}

std::string for_shell(const std::string& path) {
  const auto is_plain = [](char c) { return is_letter(c) || is_separator(c) || (c >= '.' && c <= '9'); };
  if (std::all_of(path.begin(), path.end(), is_plain)) return path;
  if (platform::is_windows) return '"' + path + '"';
  std::string quoted = "'";
  for (const char c : path) quoted += c == '\'' ? R"('\'')" : std::string(1, c);
  return quoted + "'";
}

}  // namespace

int new_project(const std::string& folder, const std::string& pattern, const std::string& language) {
  check_choice("--template", pattern, {"loader", "override", "generator", "exporter"});
  check_choice("--lang", language, {"cpp", "c", "python"});
  const std::string project = from_working_folder(folder);
  const std::string id(file_name(project));
  check_id(id);
  if (native_file_system()->status(project).type != FileType::missing && !is_empty_folder(project)) {
    throw Failure(failed("it exists already; choose another name, or remove it", {folder}));
  }

  const bool is_python = language == "python";
  const std::string source = "plugin." + (is_python ? "py" : language);
  const std::vector<std::pair<std::string, std::string>> values{{"my-plugin.so", is_python ? source : id + ".so"},
                                                                {"my-plugin", id},
                                                                {"MyPlugin", class_name(id)},
                                                                {"@SOURCE@", source},
                                                                {"@PREFIX@", installed("")}};
  Texts names{pattern + "/plugin.toml", pattern + "/" + source};
  Files files;
  if (!is_python) {
    names.insert(names.end(), {"project/CMakeLists.txt", "project/README.md", pattern + "/test.cpp"});
    files.emplace_back(".gitignore", "/build/\n");
  }
  const std::string templates = installed("share/wayside/templates/");
  for (const std::string& name : names) files.emplace_back(file_name(name), filled_in(templates + name, values));

  write_project(project, files);
  const std::string place = for_shell(folder);
  print_line(stdout, "Made the " + pattern + " '" + id + "'. To " + (is_python ? "check" : "build and test") + " it:");
  print_line(stdout, is_python
                         ? "  wayside validate " + place
                         : "  cd " + place + " && cmake -B build && cmake --build build && ctest --test-dir build");
  return exit_done;
}

}  // namespace wayside::cli
