// `check`: loads each file and all that it refers to, and lists the problems.
#include <wayside/notation/names.hpp>

#include "batch.hpp"
#include "file_search.hpp"
#include "platform/message.hpp"
#include "platform/path.hpp"
#include "problem_list.hpp"
#include "references.hpp"

namespace wayside::cli {

namespace {

using host::concat;

struct Checked {
  Account account;
  std::set<std::string> files_used;
  std::map<std::string, Parameters> inherited;  ///< Each set of inherited parameters that was in force, by its digest.

  void add(const Report& report) {
    for (std::string& path : report.dependencies()) files_used.insert(std::move(path));
  }
};

Checked check_file(Host& host, const Request& request, const CallOptions& call) {
  const auto loaded = host.load(request, call);
  Checked checked{Account(loaded)};
  checked.add(loaded);
  if (!loaded || !checked.account.add(host.traverse(*loaded, call))) return checked;
  resolve_all(host, *loaded, call, [&](const Reference& reference, const Outcome<Content>& resolved) {
    checked.add(resolved);
    checked.account.add(resolved.diagnostics());
    if (!resolved) checked.account.add(std::array{resolved.error().diagnostic()});
    if (const Content values = reference.child("inherited"))
      checked.inherited[digest(values)] = Parameters::from(values);
  });
  return checked;
}

/// Lets a plugin judge its inherited parameters by all the files that were used, as `replace` does its rules.
void review(Host& host, Parameters parameters, const std::set<std::string>& files, ProblemList& problems) {
  parameters.set("files", Texts(files.begin(), files.end()));
  const auto reviewed =
      host.generate({.kind = "review", .parameters = parameters, .hints = true}, {cancel_on_interrupt()});
  if (!reviewed.plugin().empty() && (!reviewed || !reviewed.diagnostics().empty())) problems.add(Account(reviewed));
}

/// Such as "3 files were not judged, since no plugin reads them: 2 .txt, 1 .pdf". Empty if there is none. One that
/// another file used, such as an include, was judged with it.
std::string not_judged(const Paths& unclaimed, const std::set<std::string>& used) {
  const std::string here = native_file_system()->working_folder();
  std::map<std::string, std::size_t> by_extension;
  std::size_t total = 0;
  for (const std::string& path : unclaimed) {
    if (used.contains(host::absolute_path(here, path))) continue;
    const std::size_t dot = file_name(path).rfind('.');
    ++by_extension[dot == std::string::npos ? "with no extension" : fold_name(file_name(path).substr(dot))];
    ++total;
  }
  Texts parts;
  for (const auto& [extension, count] : by_extension) parts.push_back(concat(count, " ", extension));
  if (total == 0) return {};
  return concat(counted(total, "file"), " not judged, since no plugin reads ", total == 1 ? "it" : "them", ": ",
                host::join(parts, ", "));
}

}  // namespace

int check(const Options& options, const Paths& paths, const CodeFilter& filter) {
  ProblemList problems(options, filter);
  const auto host = options.make_host();
  const auto warn = [&](std::string message, const std::string& path) {
    if (!options.quiet) print_line(stderr, line_for({Severity::warning, std::move(message), {path}}));
  };
  FileSearch search(*host, options);
  for (const std::string& path : paths) {
    const std::size_t before = search.files().size();
    search.add_named(path);
    if (search.files().size() == before) warn("no file here was judged, since no plugin reads any", path);
  }
  for (const std::string& path : search.left_closed())
    warn("an archive in an archive is checked only if it is named", path);

  const auto work = [&](const std::string& file, const CallOptions& call) {
    Request request = options.request(file);
    // Among the files of a folder, most have no use for any one parameter.
    request.hints = std::find(paths.begin(), paths.end(), file) == paths.end();
    return check_file(*host, request, call);
  };
  std::set<std::string> used;
  std::map<std::string, Parameters> inherited{{"", options.request({}).parameters}};
  const int status = for_each_file(*host, options, search.files(), work, [&](const Checked& checked) {
    problems.add(checked.account);
    used.insert(checked.files_used.begin(), checked.files_used.end());
    inherited.insert(checked.inherited.begin(), checked.inherited.end());
    return problems.status();
  });
  if (status == exit_interrupted) return status;
  for (const auto& [key, parameters] : inherited) {
    if (!parameters.empty()) review(*host, parameters, used, problems);
  }
  for (const std::string& message : problems.unmatched()) warn(message, {});
  if (!options.quiet) {
    if (!options.json) {
      print_line(stderr, concat(counted(search.files().size(), "file"), " checked: ", problems.totals()));
      if (const std::string codes = problems.totals_by_code(); !codes.empty()) print_line(stderr, codes);
    }
    if (const std::string others = not_judged(search.unclaimed(), used); !others.empty()) print_line(stderr, others);
  }
  return problems.status();
}

}  // namespace wayside::cli
