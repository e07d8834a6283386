// Working on many files at once, and reporting them in order.
#pragma once

#include "cli/background.hpp"
#include "cli/options.hpp"
#include "cli/terminal.hpp"

namespace wayside::cli {

/// Calls `work(file, call_options)` for each file on the host's executor, and `report(result)` for each in order on
/// this one. `report` gives an exit status, and the worst of those is returned. What `work` gives should hold no
/// content, since results may wait a long while for an earlier one.
template <class Work, class Reporter>
int for_each_file(Host& host, const Options& options, const std::vector<std::string>& files, Work work,
                  Reporter report) {
  using Done = std::invoke_result_t<Work, const std::string&, const CallOptions&>;
  Progress progress(!options.quiet);
  CallOptions call = progress.call_options();
  if (files.size() > 1) call.progress = nullptr;

  std::vector<Background<Done>> results;
  results.reserve(files.size());
  for (const std::string& file : files) results.emplace_back(host, [&] { return work(file, call); });
  // Leaving early drops the last first, so that no thread starts on a file while an earlier one is waited for.
  const auto drop_all = [](std::vector<Background<Done>>* list) {
    while (!list->empty()) list->pop_back();
  };
  const std::unique_ptr<std::vector<Background<Done>>, decltype(drop_all)> dropping(&results);

  int status = exit_done;
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (files.size() > 1)
      progress.show(static_cast<double>(i) / static_cast<double>(files.size()), file_name(files[i]));
    const Done done = results[i].get();
    if (call.cancel.stop_requested()) break;
    status = std::max(status, report(done));
  }
  if (!call.cancel.stop_requested()) return status;
  print_line(stderr, "wayside: cancelled");
  return exit_interrupted;
}

}  // namespace wayside::cli
