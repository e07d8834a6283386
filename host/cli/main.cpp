#include "cli/terminal.hpp"
#include "commands.hpp"
#include "platform/folders.hpp"
#include "platform/path.hpp"
#include "platform/process.hpp"
#include "problem_list.hpp"

namespace wayside::cli {

std::string installed(const std::string& path) {
  const std::string prefix = platform::installation_prefix();
  return path.empty() ? prefix : host::child_of(prefix, path);
}

namespace {

/// The viewer is a program of its own, so that this one links no graphics.
int run_viewer(Texts arguments) {
  const std::string viewer = installed("bin/wayside-viewer").append(platform::program_extension);
  arguments.insert(arguments.begin(), viewer);
  platform::hand_over_to(std::move(arguments));
  print_line(stderr, "wayside: error: cannot start " + viewer +
                         (platform::is_windows ? "; unpack the whole of Wayside again"
                                               : "; install libepoxy-dev and libglfw3-dev, and build again"));
  return exit_no_result;
}

int run(const Texts& arguments) {
  const std::string first = arguments.empty() ? "" : arguments.front();
  if (first == "view" || first == "render") return run_viewer(arguments);
  if (first == open_apart_command) open_apart(arguments);
  if (first == check_apart_command) check_apart(arguments);
  // These two run plugins only in other processes, and have nothing to clean up.
  if (first != "validate" && first != "plugins") {
    cancel_on_interrupt();
    explain_crashes();
  }

  Options options;
  Paths paths;
  Paths outputs;
  std::string name;
  std::string package;
  bool watch = false;
  bool follow = false;
  CodeFilter filter;
  std::string pattern;
  std::string language = "cpp";
  std::optional<double> seconds;
  CommandLine line("Loads, generates and converts content for simulators, through plugins.",
                   "'wayside COMMAND --help' gives a command's options and examples.\n"
                   "Exit status: 0 with a result, 1 with none, 2 for wrong usage.");
  const std::string output_help = "Write this file; its extension picks the exporter. May be repeated";

  options.declare(line.command("convert", "Load files and export them",
                               {"wayside convert hut.b3d -o hut.glb",
                                "wayside convert line.csv -p random=lowest -o line.glb -o line.svg",
                                "wayside convert objects/*.csv -o 'out/{}.glb'     ({} is each file's name)"},
                               [&] { return convert(options, paths, outputs, watch); })
                      .positional("FILE", paths, "Anything that a plugin loads")
                      .option("-o,--output", "FILE", outputs, output_help, true)
                      .flag("--watch", watch, "Write again whenever a file or plugin that was used changes"));
  options.declare(
      line.command("generate", "Run a generator and export its result",
                   {"wayside generate terrain -p seed=7 -o hills.glb",
                    "wayside generate roads -p terrain=alps.hgt -p max_grade=0.1 -o roads.glb -o roads.svg"},
                   [&] { return generate(options, name, outputs); })
          .positional("NAME", name, "The generator")
          .option("-o,--output", "FILE", outputs, output_help, true));
  options.declare(
      line.command("inspect", "Summarise each file",
                   {"wayside inspect hut.b3d brick.bmp", "wayside inspect --json --as object objects/*.csv"},
                   [&] { return inspect(options, paths); })
          .positional("FILE", paths, "Anything that a plugin loads"));
  options.declare(
      line.command("check", "List the problems in files or folders; exit 1 on any error",
                   {"wayside check Railway/Object", "wayside check -q line.csv     (errors only)",
                    "wayside check Town.map --ignore mitre,duplicate"},
                   [&] { return check(options, paths, filter); })
          .positional("PATH", paths, "Files, folders or archives")
          .option("--only", "CODE", filter.only, "List only the problems with these codes, or from these plugins")
          .option("--ignore", "CODE", filter.ignored,
                  "Leave out the problems with these codes, or from these plugins"));
  options.declare(line.command("explain", "Show who was asked to load a file, who won, and the chain of calls",
                               {"wayside explain hut.b3d", "wayside explain hut.b3d --priority bve-object=1000",
                                "wayside explain line.csv --follow -p replace=mod.toml"},
                               [&] { return explain(options, name, follow); })
                      .positional("FILE", name, "Anything that a plugin loads")
                      .flag("--follow", follow, "Also load all that it refers to, and say who gave each"));
  options.declare(line.command("plugins", "List the plugins, or one plugin's capabilities and parameters",
                               {"wayside plugins", "wayside plugins bve-object"},
                               [&] { return plugins(options, name); })
                      .positional("ID", name, "A plugin", false));
  line.command("view", "Show a file in a window", {}, [&] { return run_viewer(arguments); });
  line.command("render", "Draw a file to a picture, with no display", {}, [&] { return run_viewer(arguments); });
  line.command("new", "Start a plugin project",
               {"wayside new night-windows --template override", "wayside new pixel-art --template loader --lang c"},
               [&] { return new_project(name, pattern, language); })
      .positional("NAME", name, "The folder to make. Its name is the plugin's id")
      .option("--template", "TEMPLATE", pattern, "loader, override, generator or exporter", true)
      .option("--lang", "LANGUAGE", language, "cpp (the default), c or python");
  options.declare(
      line.command("validate", "Run the conformance checks on the plugins in a folder",
                   {"wayside validate build/plugins", "wayside validate build/plugins --samples my-files"},
                   [&] { return validate(options, name, paths, seconds.value_or(120)); })
          .positional("FOLDER", name, "A plugin's folder, or a folder of those")
          .option("--samples", "FOLDER", paths, "Also try loaders on the files here. May be repeated")
          .option("--timeout", "SECONDS", seconds, "Take a check that runs longer for a hang (default: 120)"));
  const auto declare_printing = [&](Command& command) {
    command.flag("--json", options.json, "Print one line of JSON")
        .flag("-q,--quiet", options.quiet, "Print only errors");
  };
  declare_printing(line.command("pack", "Pack one built plugin, with its own files, for others to install",
                                {"wayside pack build/plugins/pyramid -o pyramid-0.1.0.zip"},
                                [&] { return pack(options, name, package); })
                       .positional("FOLDER", name, "The folder that holds its plugin.toml and its library")
                       .option("-o,--output", "FILE", package, "Write this .zip file", true));
  declare_printing(line.command("install", "Add a packed plugin to your own, in place of any other version of it",
                                {"wayside install pyramid-0.1.0.zip"}, [&] { return install(options, package); })
                       .positional("FILE", package, "A .zip file that holds one plugin"));
  declare_printing(line.command("remove", "Remove a plugin that you have installed", {"wayside remove pyramid"},
                                [&] { return remove_plugin(options, name); })
                       .positional("ID", name, "The plugin"));
  return line.run(arguments);
}

}  // namespace

}  // namespace wayside::cli

int main(int argc, char** argv) { return wayside::cli::run(wayside::platform::start_program(argc, argv)); }
