// `wayside view` and `wayside render`.
#include <mutex>
#include <set>

#include "arguments.hpp"
#include "cli/options.hpp"
#include "cli/saving.hpp"
#include "cli/terminal.hpp"
#include "offscreen.hpp"
#include "platform/process.hpp"
#include "platform/terminal.hpp"
#include "window.hpp"

namespace wayside::viewer {
namespace {

Subject subject_for(Host& host, const Content& content, const Request& request, const Settings& settings,
                    const Reporter& report, const CallOptions& call) {
  return settings.train ? make_subject_with_train(host, content, request, *settings.train, report, call)
                        : make_subject(host, content, request.source, report, call);
}

int render(const cli::Options& options, const std::string& file, const Settings& settings, const std::string& output) {
  const auto host = options.make_host();
  const Request request = options.request(file);
  cli::require_exporter(host->plugins(), output);
  const OffscreenContext context;
  std::optional<cli::Progress> progress(!options.quiet);
  const CallOptions call = progress->call_options();
  const Outcome<Content> content = host->load(request, call);
  cli::Account account(content);
  const Reporter report = [&](const Diagnostic& problem) { account.add({&problem, 1}); };
  try {
    Renderer renderer(*host, subject_for(*host, *content, request, settings, report, call), report);
    renderer.draw(Camera(renderer.subject(), settings.camera, settings.size.aspect()), settings.display, settings.size,
                  Patience::wait);
    const cli::Origin origin{content, renderer.subject().files};
    cli::save(*host, {.source = output, .input = renderer.canvas().read(*host)}, origin, call, account);
  } catch (const Failure& failure) {
    account.fail(failure.error());
  } catch (const std::bad_alloc&) {
    account.fail({Status::over_limit, "out of memory; try a smaller --size or --distance"});
  }
  progress.reset();
  return options.report(account);
}

int view(const cli::Options& options, const std::string& file, Settings settings, const std::stop_token& interrupt) {
  if (options.json) throw cli::WrongUsage("view has nothing to print as JSON; inspect and render have");
  const auto host = options.make_host();
  const Request request = options.request(file);
  const Window window(settings.size);
  std::mutex printing;
  std::set<std::string> printed;
  const Reporter report = [&](const Diagnostic& problem) {
    const std::scoped_lock lock(printing);
    const auto [line, is_new] = printed.insert(cli::line_for(problem));
    if (is_new && options.shows(problem.severity)) cli::print_line(stderr, *line);
  };
  const auto load = [&] {
    if (const std::scoped_lock lock(printing); !printed.empty()) printed.clear();
    cli::Progress progress(!options.quiet);
    const CallOptions call = progress.call_options();
    const Outcome<Content> content = host->load(request, call);
    const cli::Account account(content);
    for (const Diagnostic& problem : account.diagnostics) report(problem);
    return subject_for(*host, *content, request, settings, report, call);
  };
  settings.display.overlay = true;
  try {
    run_window(window, *host, {request, load, report, settings.camera, settings.display, interrupt});
  } catch (const Failure& failure) {
    if (failure.error().status == Status::cancelled) return cli::exit_interrupted;
    return options.print(Outcome<void>(failure.error(), {}));
  }
  return interrupt.stop_requested() ? cli::exit_interrupted : cli::exit_done;
}

int run(const Texts& words) {
  const std::stop_token interrupt = cli::cancel_on_interrupt();
  cli::explain_crashes();
  cli::Options options;
  Arguments arguments;
  std::string file;
  std::string output;
  bool overlay = false;
  const auto declare = [&](cli::Command& command) {
    arguments.declare(command.positional("FILE", file, "Anything that a plugin loads"));
    options.declare(command);
  };

  cli::CommandLine line("Shows content in a window, or draws it to a picture.", "");
  cli::Command viewing = line.command("view", "Show a file in a window, which lists its keys",
                                      {"wayside view hut.b3d", "wayside view line.csv --station 3 --distance 1000",
                                       "wayside view line.csv --train Train/railcar --view outside"},
                                      [&] { return view(options, file, arguments.parse(), interrupt); });
  declare(viewing);
  declare(line.command("render", "Draw a file to a picture, with no display",
                       {"wayside render hut.b3d -o hut.png", "wayside render hut.b3d --angle 150,-20 -o back.png",
                        "wayside render line.csv --track 5200 --time 9:30 --size 1920x1080 -o cab.png"},
                       [&] {
                         Settings settings = arguments.parse();
                         settings.display.overlay = overlay;
                         if (settings.train) settings.train->with_cab = settings.camera.starts_in_cab();
                         return render(options, file, settings, output);
                       })
              .option("-o,--output", "FILE", output, "Write this picture; its extension picks the exporter", true)
              .flag("--overlay", overlay, "Write the position, and the counts of blocks and triangles, on it"));
  return line.run(words);
}

/// The program is also started by itself, and with the file that was dropped on it.
int start(const Texts& words) {
  if (words.empty()) {
    for (const char* line :
         {"This is Wayside's viewer. To see a route, a train, an object or a map, drop its file on this program.",
          "From a command line, 'wayside view FILE' does the same, and 'wayside --help' lists the rest."}) {
      cli::print_line(stderr, line);
    }
    platform::keep_window_open();
    return cli::exit_wrong_usage;
  }
  const std::string& first = words.front();
  if (first == "view" || first == "render" || first.starts_with('-')) return run(words);
  Texts viewing{"view"};
  viewing.insert(viewing.end(), words.begin(), words.end());
  const int status = run(viewing);
  if (status != cli::exit_done && status != cli::exit_interrupted) platform::keep_window_open();
  return status;
}

}  // namespace
}  // namespace wayside::viewer

int main(int argc, char** argv) { return wayside::viewer::start(wayside::platform::start_program(argc, argv)); }
