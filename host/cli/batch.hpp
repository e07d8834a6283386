// Working on many files at once, and reporting them in order.
#pragma once

#include <future>
#include <thread>

#include "cli/options.hpp"
#include "cli/terminal.hpp"

namespace wayside::cli {

/// Calls `work(file, call_options)` for each file on the options' threads, and `report(result)` for each in order on
/// this one. `report` gives an exit status, and the worst of those is returned. What `work` gives should hold no
/// content, since results may wait a long while for an earlier one.
template <class Work, class Reporter>
int for_each_file(const Options& options, const std::vector<std::string>& files, Work work, Reporter report) {
  using Done = std::invoke_result_t<Work, const std::string&, const CallOptions&>;
  Progress progress(!options.quiet);
  CallOptions call = progress.call_options();
  if (files.size() > 1) call.progress = nullptr;

  std::vector<std::packaged_task<Done()>> tasks;
  std::vector<std::future<Done>> results;
  results.reserve(files.size());
  for (const std::string& file : files) {
    results.push_back(tasks.emplace_back([&] { return work(file, call); }).get_future());
  }
  std::atomic<std::size_t> next = 0;
  const auto take_tasks = [&](const std::stop_token& abandoned) {
    for (std::size_t i = next++; i < tasks.size() && !abandoned.stop_requested(); i = next++) {
      std::exchange(tasks[i], {})();
    }
  };
  std::vector<std::jthread> workers;
  try {
    while (workers.size() < std::min<std::size_t>(options.threads(), files.size())) workers.emplace_back(take_tasks);
  } catch (const std::system_error&) {
    // Under a cap on memory or processes, the threads that did start do all the work.
    if (workers.empty()) take_tasks({});
  }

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
