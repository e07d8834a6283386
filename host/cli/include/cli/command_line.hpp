// Declaring and parsing a command line. CLI11 stays behind this header.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace CLI {  // NOLINT(readability-identifier-naming): the name is CLI11's.
class App;
}

namespace wayside::cli {

constexpr int exit_done = 0;
constexpr int exit_no_result = 1;
constexpr int exit_wrong_usage = 2;
constexpr int exit_interrupted = 130;

/// Thrown from a command to end the program with exit_wrong_usage.
class WrongUsage : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// One command's arguments. Each is stored into a variable that must outlive the parsing.
class Command {
 public:
  explicit Command(CLI::App& app) : app_(&app) {}

  Command& positional(const std::string& name, std::string& into, const std::string& help, bool required = true);
  /// One or more.
  Command& positional(const std::string& name, std::vector<std::string>& into, const std::string& help);
  /// `names` is such as "-o,--output", and `value` is what the help calls its value, such as "FILE".
  Command& option(const std::string& names, const std::string& value, std::string& into, const std::string& help,
                  bool required = false);
  /// May be repeated.
  Command& option(const std::string& names, const std::string& value, std::vector<std::string>& into,
                  const std::string& help, bool required = false);
  /// A finite number.
  Command& option(const std::string& names, const std::string& value, std::optional<double>& into,
                  const std::string& help);
  /// A whole number from 1 to 1000.
  Command& option(const std::string& names, const std::string& value, unsigned& into, const std::string& help);
  Command& flag(const std::string& names, bool& into, const std::string& help);

 private:
  CLI::App* app_;
};

class CommandLine {
 public:
  CommandLine(const std::string& description, const std::string& footer);
  CommandLine(const CommandLine&) = delete;
  CommandLine& operator=(const CommandLine&) = delete;
  ~CommandLine();

  /// `action` runs if this command is the one chosen, and gives the exit status.
  Command command(const std::string& name, const std::string& description, const std::vector<std::string>& examples,
                  std::function<int()> action);
  /// Parses, runs the chosen command, prints any WrongUsage or Failure that it throws, and gives the exit status.
  int run(const std::vector<std::string>& arguments);

 private:
  std::unique_ptr<CLI::App> app_;
  std::vector<std::pair<CLI::App*, std::function<int()>>> actions_;
};

}  // namespace wayside::cli
