// The checks that put the plugin to work.
#include "validate/checks.hpp"

#include <random>

#include "cli/background.hpp"
#include "validate/trials.hpp"

namespace wayside::cli {

namespace {

using Input = std::pair<std::string, std::vector<std::uint8_t>>;

Finding without_trials() { return skipped("no request for it succeeds; give --samples, or parameters with -p"); }

std::string outcome_of(const Result<Content>& result) { return result ? digest(*result) : result.error().message; }

std::vector<std::uint8_t> bytes_of(const std::string& path) {
  const auto file = *native_file_system()->open(path);
  std::vector<std::uint8_t> bytes(file->status().size);
  file->read(0, bytes).value();
  return bytes;
}

/// Empty and senseless files, each also after the capability's magic bytes.
std::vector<Input> senseless_inputs(const Capability& capability) {
  std::vector<std::uint8_t> noise(4096);
  // NOLINTNEXTLINE(bugprone-random-generator-seed): every run must try the same input.
  std::mt19937 random(1);
  std::generate(noise.begin(), noise.end(), [&] { return static_cast<std::uint8_t>(random()); });
  const std::vector<Input> tails{{"an empty file", {}},
                                 {"zeros", std::vector<std::uint8_t>(256)},
                                 {"bytes of all ones", std::vector<std::uint8_t>(256, 0xFF)},
                                 {"noise", noise}};
  std::vector<Input> inputs = tails;
  for (const std::string& magic : capability.magic) {
    for (auto [name, bytes] : tails) {
      bytes.insert(bytes.begin(), magic.begin(), magic.end());
      inputs.emplace_back(name + " after the magic bytes", std::move(bytes));
    }
  }
  return inputs;
}

std::vector<Input> cut_off_inputs(const std::string& path) {
  const std::vector<std::uint8_t> whole = bytes_of(path);
  std::set<std::size_t> sizes{1, 2, 3, 4, 8, 13, 16, 32, 64, whole.size() - 1};
  for (std::size_t eighth = 1; eighth < 8; ++eighth) sizes.insert(whole.size() * eighth / 8);
  std::vector<Input> inputs;
  for (const std::size_t size : sizes) {
    if (size >= whole.size()) break;
    inputs.push_back({std::string(file_name(path)) + " cut off after " + std::to_string(size) + " bytes",
                      {whole.data(), whole.data() + size}});
  }
  return inputs;
}

class BadInput {
 public:
  BadInput(const Subject& subject, const Announce& announce) : subject_(subject), announce_(announce) {}

  /// Throws Failure if the plugin misbehaves on one.
  void give(PluginRole role, Request request, const std::vector<Input>& inputs) const {
    request.plugin = subject_.plugin.id;
    HostOptions options = subject_.host;
    // An archive must be a file. A loader gets bytes under the sample's own name, so that its neighbours are found.
    if (role == PluginRole::archive) options.files = memory_file_system();
    Host host(options);
    for (const auto& [name, bytes] : inputs) {
      announce_("reading " + name);
      if (role == PluginRole::archive) {
        options.files->write(request.source, bytes).value();
        host.poll_changes();
        judge(name, host.list(request.source));
        continue;
      }
      request.input = *make_bytes(host, bytes);
      for (const bool guessing : {true, false}) {
        request.guessing = guessing;
        judge(name, host.load(request, {.cache = false}));
        judge(name, host.describe(request, {.cache = false}));
      }
    }
  }

 private:
  template <class T>
  static void judge(const std::string& name, const Outcome<T>& result) {
    if (result.fault() != Fault::none) throw Failure(failed("reading " + name + ": " + result.error().message));
  }

  const Subject& subject_;
  const Announce& announce_;
};

}  // namespace

Finding check_bad_input(const Subject& subject, const Announce& announce) {
  if (!subject.has(PluginRole::loader) && !subject.has(PluginRole::archive)) return skipped("it reads no files");
  const BadInput bad(subject, announce);
  for (const Capability& each : subject.plugin.capabilities) {
    if (each.role != PluginRole::loader && each.role != PluginRole::archive) continue;
    const std::string name = "/wayside-validate/input." + (each.extensions.empty() ? "bin" : each.extensions.front());
    bad.give(each.role, {name, each.kinds.empty() ? "" : each.kinds.front(), subject.parameters, {}, {}, false, true},
             senseless_inputs(each));
  }
  for (const Trial& trial : find_trials(subject, announce)) {
    if (trial.role != PluginRole::loader && trial.role != PluginRole::archive) continue;
    bad.give(trial.role, trial.request, cut_off_inputs(trial.request.source));
  }
  return {};
}

Finding check_determinism(const Subject& subject, const Announce& announce) {
  const auto trials = find_trials(subject, announce);
  if (trials.empty()) return without_trials();
  HostOptions options = subject.host;
  options.configuration->limits.threads = 1;
  Host narrow(options);
  options.configuration->limits.threads = 3;
  Host wide(options);
  for (const Trial& trial : trials) {
    announce(trial.name);
    const std::string first = outcome_of(trial.run(narrow));
    if (outcome_of(trial.run(narrow)) != first) return fault(trial.name + " gives another result the second time");
    if (outcome_of(trial.run(wide)) != first)
      return fault(trial.name + " gives another result in another host, with more threads");
  }
  return {};
}

Finding check_cancellation(const Subject& subject, const Announce& announce) {
  // A plugin's other threads may each report once more before they hear.
  constexpr int most_later_reports = 16;
  const auto trials = find_trials(subject, announce);
  if (trials.empty()) return without_trials();
  Host host(subject.host);
  for (const Trial& trial : trials) {
    announce("cancelling " + trial.name);
    const std::string whole = outcome_of(trial.run(host));
    const std::stop_source stop;
    int reports = 0;
    const auto cancel = [&](double, std::string_view) { ++reports, stop.request_stop(); };
    (void)trial.run(host, {stop.get_token(), cancel});
    if (reports > most_later_reports)
      return fault(trial.name + " goes on after `progress` has said that it is cancelled");
    if (outcome_of(trial.run(host)) != whole) return fault(trial.name + " gives another result after a cancelled one");
  }
  return {};
}

Finding check_concurrency(const Subject& subject, const Announce& announce) {
  if (!subject.plugin.concurrent) return skipped("the manifest does not declare it");
  const auto trials = find_trials(subject, announce);
  if (trials.empty()) return without_trials();
  constexpr std::size_t threads = 4;
  HostOptions options = subject.host;
  options.configuration->limits.threads = threads;
  Host host(options);
  for (const Trial& trial : trials) {
    announce(trial.name + " on four threads");
    const auto start = std::chrono::steady_clock::now();
    const std::string alone = outcome_of(trial.run(host));
    // Quick requests must be repeated before any two overlap.
    const int rounds = std::chrono::steady_clock::now() - start < std::chrono::milliseconds(20) ? 20 : 1;
    std::vector<Background<bool>> agreed;
    while (agreed.size() < threads) {
      agreed.emplace_back(host, [&] {
        bool same = true;
        for (int round = 0; round < rounds && same; ++round) same = outcome_of(trial.run(host)) == alone;
        return same;
      });
    }
    if (!std::all_of(agreed.begin(), agreed.end(), [](auto& each) { return each.get(); })) {
      return fault(trial.name + " gives another result on several threads; mend it, or remove `concurrent`");
    }
  }
  return {};
}

Finding check_leaks(const Subject& subject, const Announce& announce) {
  const auto trials = find_trials(subject, announce);
  if (trials.empty()) return without_trials();
  HostOptions options = subject.host;
  options.count_content = true;
  Host host(options);
  for (const Trial& trial : trials) {
    announce(trial.name);
    // An instance may keep something from its first call.
    (void)trial.run(host);
    const std::uint64_t before = host.live_content();
    (void)trial.run(host);
    if (const std::uint64_t after = host.live_content(); after > before) {
      return fault(trial.name + " leaves " + std::to_string(after - before) + " more records unreleased each time");
    }
  }
  return {};
}

}  // namespace wayside::cli
