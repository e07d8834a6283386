// `new`: starts a plugin project from one of the SDK's templates.
#include <filesystem>
#include <fstream>
#include <sstream>

#include <wayside/spelling.hpp>

#include "cli/terminal.hpp"
#include "commands.hpp"

namespace wayside::cli {

namespace {

namespace fs = std::filesystem;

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

std::string filled_in(const fs::path& pattern, const std::vector<std::pair<std::string, std::string>>& values) {
  std::ifstream file(pattern, std::ios::binary);
  if (!file) throw Failure(failed("this template is missing from the installation", {pattern}));
  std::ostringstream read;
  read << file.rdbuf();
  std::string text = read.str();
  for (const auto& [from, to] : values) {
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
      text.replace(at, from.size(), to);
  }
  return text;
}

using Files = std::vector<std::pair<fs::path, std::string>>;

/// All of the files, or none of them and none of the folders on the way.
Result<void> write_project(const fs::path& project, const Files& files) {
  std::error_code error;
  std::vector<fs::path> new_folders;
  for (fs::path each = project; each.has_relative_path() && !fs::exists(each, error); each = each.parent_path()) {
    if (!fs::is_symlink(each, error)) new_folders.push_back(each);
  }
  Result<void> written;
  fs::create_directories(project, error);
  if (error) written = failed("cannot make this folder: " + error.message(), {project});
  for (auto file = files.begin(); written && file != files.end(); ++file) {
    const auto& [name, text] = *file;
    written =
        native_file_system()->write(project / name, {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()});
    if (!written) written = failed(written.error().message, {project / name});
  }
  if (written) return written;
  for (const auto& [name, text] : files) fs::remove(project / name, error);
  for (const fs::path& each : new_folders) fs::remove(each, error);
  return written;
}

std::string for_shell(const std::string& path) {
  const auto is_plain = [](char c) { return is_letter(c) || is_separator(c) || (c >= '.' && c <= '9'); };
  if (std::all_of(path.begin(), path.end(), is_plain)) return path;
  std::string quoted = "'";
  for (const char c : path) quoted += c == '\'' ? R"('\'')" : std::string(1, c);
  return quoted + "'";
}

}  // namespace

int new_project(const std::string& folder, const std::string& pattern, const std::string& language) {
  check_choice("--template", pattern, {"loader", "override", "generator", "exporter"});
  check_choice("--lang", language, {"cpp", "c", "python"});
  const fs::path project = (fs::absolute(folder) / "").lexically_normal().parent_path();
  const std::string id = project.filename();
  check_id(id);
  if (fs::exists(project) && (!fs::is_directory(project) || !fs::is_empty(project))) {
    throw Failure(failed("it exists already; choose another name, or remove it", {folder}));
  }

  const bool is_python = language == "python";
  const std::string source = "plugin." + (is_python ? "py" : language);
  const std::vector<std::pair<std::string, std::string>> values{{"my-plugin.so", is_python ? source : "my-plugin.so"},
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
  const fs::path templates = installed("share/wayside/templates");
  for (const std::string& name : names) files.emplace_back(file_name(name), filled_in(templates / name, values));

  write_project(project, files).value();
  const std::string place = for_shell(folder);
  print_line(stdout, "Made the " + pattern + " '" + id + "'. To " + (is_python ? "check" : "build and test") + " it:");
  print_line(stdout, is_python
                         ? "  wayside validate " + place
                         : "  cd " + place + " && cmake -B build && cmake --build build && ctest --test-dir build");
  return exit_done;
}

}  // namespace wayside::cli
