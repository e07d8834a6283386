// The options that every command takes, and the host that they describe.
#pragma once

#include <set>

#include <wayside/host.hpp>

#include "cli/command_line.hpp"

namespace wayside::cli {

/// How the requests for one file went, without their content.
struct Account {
  std::string file;  ///< As the user spelt it.
  std::string source;
  std::string plugin;
  std::vector<Diagnostic> diagnostics;  ///< Each once, with the file itself spelt as the user did.
  std::optional<Error> error;

  /// Starts from the request that loaded or generated the content.
  template <class T>
  explicit Account(const Outcome<T>& first) : file(first.name()), source(first.source()), plugin(first.plugin()) {
    add(first);
  }
  /// Gives whether that request succeeded.
  template <class T>
  bool add(const Outcome<T>& outcome) {
    add(outcome.diagnostics());
    if (!outcome) fail(outcome.error());
    return static_cast<bool>(outcome);
  }
  void add(std::span<const Diagnostic> more);
  /// Keeps the first error. Throws WrongUsage if it is the request's own fault, such as a misspelt parameter.
  void fail(Error reason);
  [[nodiscard]] bool cancelled() const { return error && error->status == Status::cancelled; }

 private:
  std::set<std::string> seen_;
};

struct Options {
  std::string kind;
  std::vector<std::string> parameters;
  std::vector<std::string> plugin_folders;
  std::string use;
  std::vector<std::string> disabled;
  std::vector<std::string> priorities;
  std::vector<std::string> isolated;
  std::string configuration;
  std::string root;
  unsigned jobs = 0;  ///< 0 until given.
  bool json = false;
  bool verbose = false;
  bool quiet = false;

  /// Adds all of the above to a command.
  void declare(Command& command);

  /// Prints what is wrong with any manifest. Throws WrongUsage for an unknown plugin id, and Failure for a bad
  /// configuration file.
  [[nodiscard]] std::unique_ptr<Host> make_host() const;
  /// The request for a source, with --as, -p and --use. Throws WrongUsage.
  [[nodiscard]] Request request(std::string source) const;

  /// Prints the diagnostics, as far as -v and -q allow, and any error, on standard error. Gives the exit status.
  [[nodiscard]] int print(const Account& account) const;
  template <class T>
  [[nodiscard]] int print(const Outcome<T>& outcome) const {
    return print(Account(outcome));
  }
  /// As `print`, or with --json as one line on standard output.
  [[nodiscard]] int report(const Account& account) const;
  /// Whether -v and -q allow it.
  [[nodiscard]] bool shows(Severity severity) const;
};

/// Throws WrongUsage if the error is the request's own fault, such as a misspelt parameter.
void refuse_wrong_usage(const Error& error);

/// Whether the plugin is enabled and exports to the extension of `output`.
bool exports_to(const PluginInfo& plugin, std::string_view output);
/// Throws WrongUsage unless one of them does.
void require_exporter(const std::vector<PluginInfo>& plugins, const std::string& output);

}  // namespace wayside::cli
