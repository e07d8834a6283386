// `explain`: who was asked, who won and why, and the tree of chained calls.
#include "cli/json_lines.hpp"
#include "cli/terminal.hpp"
#include "commands.hpp"
#include "references.hpp"

namespace wayside::cli {

namespace {

std::string milliseconds(double seconds) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "  [%.2f ms]", seconds * 1000);
  return text.data();
}

class TreePrinter {
 public:
  explicit TreePrinter(bool everything) : everything_(everything) {}

  void print(const Trace& trace, const std::string& indent) const {
    print_line(stdout, indent + trace.request + milliseconds(trace.seconds));
    print(trace.calls, indent + "  ");
    for (const TraceStep& step : trace.steps) {
      // Below the top, the plugins that their manifests ruled out would bury the rest.
      if (step.verdict == Verdict::skipped && !indent.empty() && !everything_) continue;
      std::string line = indent + "  " + step.plugin;
      if (step.verdict != Verdict::cached) {
        line.append(" (").append(step.kind).append(step.kind.empty() ? "" : ", ");
        line.append("priority ").append(std::to_string(step.priority)).append(")");
      }
      line.append(": ").append(to_string(step.verdict)).append(step.reason.empty() ? "" : ": ").append(step.reason);
      print_line(stdout, step.seconds > 0 ? line + milliseconds(step.seconds) : line);
      print(step.calls, indent + "    ");
    }
  }

 private:
  static constexpr std::size_t most_calls = 20;

  void print(const std::vector<Trace>& calls, const std::string& indent) const {
    const std::size_t shown = everything_ ? calls.size() : std::min(calls.size(), most_calls);
    for (std::size_t i = 0; i < shown; ++i) print(calls[i], indent);
    if (shown == calls.size()) return;
    double seconds = 0;
    for (std::size_t i = shown; i < calls.size(); ++i) seconds += calls[i].seconds;
    print_line(stdout, indent + "and " + std::to_string(calls.size() - shown) + " more, which -v lists" +
                           milliseconds(seconds));
  }

  bool everything_;
};

/// One line for a reference, with the notes of the plugin that answered, such as what it was replaced by.
void print_reference(const Options& options, const Reference& reference, const Outcome<Content>& loaded) {
  if (loaded.trace() == nullptr) return;
  if (options.json) return print_json(*loaded.trace(), Account(loaded));
  const std::string outcome = loaded ? std::string(loaded->type()) + ", by " + std::string(loaded.plugin())
                                     : "failed: " + loaded.error().message;
  print_line(stdout, short_path(std::string(reference.source())) + ": " + outcome);
  for (const Diagnostic& each : loaded.diagnostics()) {
    if (each.severity == Severity::note && each.plugin == loaded.plugin()) print_line(stdout, "  " + line_for(each));
  }
  if (options.verbose) TreePrinter(true).print(*loaded.trace(), "  ");
}

}  // namespace

int explain(const Options& options, const std::string& file, bool follow) {
  const auto host = options.make_host();
  const CallOptions call{.cancel = cancel_on_interrupt(), .trace = true};
  const auto loaded = host->load(options.request(file), call);
  const Account account(loaded);
  if (loaded.trace() == nullptr || account.cancelled()) return options.report(account);
  const auto print_references = [&] {
    if (!follow || !loaded) return;
    resolve_all(*host, *loaded, call, [&](const Reference& reference, const Outcome<Content>& resolved) {
      print_reference(options, reference, resolved);
    });
  };
  if (options.json) {
    print_json(*loaded.trace(), account);
    print_references();
    if (call.cancel.stop_requested()) return exit_interrupted;
    return loaded ? exit_done : exit_no_result;
  }
  TreePrinter(options.verbose).print(*loaded.trace(), "");
  if (loaded) {
    print_line(stdout, account.plugin + " gave content of type '" + std::string(loaded->type()) + "': " +
                           (options.use.empty() ? "no plugin of higher priority took the file" : "--use named it"));
  }
  print_references();
  return call.cancel.stop_requested() ? exit_interrupted : options.print(account);
}

}  // namespace wayside::cli
