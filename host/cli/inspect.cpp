// `inspect`: a summary of each file. The `.json` exporter makes it, so that it and an export always agree.
#include "batch.hpp"
#include "cli/json_lines.hpp"
#include "commands.hpp"

namespace wayside::cli {

namespace {

struct Inspection {
  Account account;
  std::string type;
  std::string report;
};

int print_text(const Options& options, const Inspection& done) {
  const int status = options.print(done.account);
  if (done.account.error) return status;
  print_line(stdout, done.account.file + ": " + done.type + ", by " + done.account.plugin);
  for (const auto& [key, value] : summary_items(done.report)) {
    print_line(stdout, std::string("  ").append(key).append(key.size() < 14 ? 15 - key.size() : 1, ' ').append(value));
  }
  return status;
}

int print_as_json(const Inspection& done) {
  if (done.account.error) {
    print_json(done.account);
    return exit_no_result;
  }
  print_json_line(done.report);
  return exit_done;
}

}  // namespace

int inspect(const Options& options, const Paths& files) {
  const auto host = options.make_host();
  const auto work = [&](const std::string& file, const CallOptions& call) {
    const auto loaded = host->load(options.request(file), call);
    Inspection done{Account(loaded)};
    if (!loaded) return done;
    done.type = loaded->type();
    const Request request{
        .source = "summary.json", .parameters = {{"lists", false}}, .plugin = "json", .input = *loaded};
    const auto report = host->encode(request, loaded, call);
    if (done.account.add(report)) done.report = report->chars();
    return done;
  };
  return for_each_file(*host, options, files, work, [&](const Inspection& done) {
    return options.json ? print_as_json(done) : print_text(options, done);
  });
}

}  // namespace wayside::cli
