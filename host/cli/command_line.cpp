#include "cli/command_line.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <wayside/host.hpp>
#include <wayside/spelling.hpp>

#include "cli/terminal.hpp"
#include "platform/terminal.hpp"

namespace wayside::cli {

namespace {

/// An empty value is most often a shell variable that is not set, and `--root ''` must not mean no root.
std::string refuse_empty(const std::string& value) { return value.empty() ? "the value is empty" : ""; }

int after_flushing(int status) {
  if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
  print_line(stderr, "wayside: error: cannot write to standard output");
  return std::max(status, exit_no_result);
}

}  // namespace

Command& Command::positional(const std::string& name, std::string& into, const std::string& help, bool required) {
  app_->add_option(name, into, help)->type_name("")->required(required);
  return *this;
}

Command& Command::positional(const std::string& name, std::vector<std::string>& into, const std::string& help) {
  const auto keep = [&into](const CLI::results_t& values) { return into = values, true; };
  // With allow_extra_args, CLI11 would take a file named `[a,b]` for two, and lose those after a late `--`. So the list
  // expects more values than can ever come, which under TakeAll is not enforced.
  app_->add_option(name, keep, help)
      ->expected(CLI::detail::expected_max_vector_size, -1)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
      ->required();
  return *this;
}

Command& Command::option(const std::string& names, const std::string& value, std::string& into, const std::string& help,
                         bool required) {
  app_->add_option(names, into, help)->type_name(value)->check(refuse_empty)->required(required);
  return *this;
}

Command& Command::option(const std::string& names, const std::string& value, std::vector<std::string>& into,
                         const std::string& help, bool required) {
  const auto keep = [&into](const CLI::results_t& values) { return into = values, true; };
  app_->add_option(names, keep, help)
      ->type_name(value)
      ->check(refuse_empty)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
      ->required(required);
  return *this;
}

Command& Command::option(const std::string& names, const std::string& value, std::optional<double>& into,
                         const std::string& help) {
  const auto keep = [&into](const CLI::results_t& values) {
    return CLI::detail::lexical_cast(values.front(), into.emplace()) && std::isfinite(*into);
  };
  app_->add_option(names, keep, help)->type_name(value);
  return *this;
}

Command& Command::option(const std::string& names, const std::string& value, unsigned& into, const std::string& help) {
  app_->add_option(names, into, help)->type_name(value)->check(CLI::Range(1, 1000).description(""));
  return *this;
}

Command& Command::flag(const std::string& names, bool& into, const std::string& help) {
  app_->add_flag(names, into, help);
  return *this;
}

CommandLine::CommandLine(const std::string& description, const std::string& footer)
    : app_(std::make_unique<CLI::App>(description, "wayside")) {
  app_->footer(footer);
  app_->allow_windows_style_options(false);  // /work is a path there too.
  app_->set_version_flag("--version", "wayside " + std::string(version()));
  app_->require_subcommand(0, 1);
  app_->get_formatter()->label("SUBCOMMAND", "COMMAND");
}

CommandLine::~CommandLine() = default;

Command CommandLine::command(const std::string& name, const std::string& description,
                             const std::vector<std::string>& examples, std::function<int()> action) {
  std::string footer = "Examples:";
  for (const std::string& example : examples) footer.append("\n  ").append(example);
  CLI::App* command = app_->add_subcommand(name, description)->group("Commands")->footer(footer);
  actions_.emplace_back(command, std::move(action));
  return Command(*command);
}

int CommandLine::run(const std::vector<std::string>& arguments) {
  std::vector<std::string> names;
  names.reserve(actions_.size());
  for (const auto& [command, action] : actions_) names.push_back(command->get_name());
  const std::string first = arguments.empty() ? "" : arguments.front();
  const bool known = std::find(names.begin(), names.end(), first) != names.end();
  const auto wrong_usage = [&](const std::string& problem) {
    print_line(stderr, "wayside: " + problem);
    print_line(stderr, "See 'wayside " + (known ? first + " " : "") + "--help'.");
    return exit_wrong_usage;
  };

  try {
    if (!known && !first.empty() && !first.starts_with('-')) {
      wrong_usage("unknown command '" + first + "'" + suggestion(first, names));
      platform::keep_window_open();
      return exit_wrong_usage;
    }
    app_->parse(std::vector(arguments.rbegin(), arguments.rend()));
    for (const auto& [command, action] : actions_) {
      if (command->parsed()) return after_flushing(action());
    }
    std::cerr << app_->help();
    platform::keep_window_open();
    return exit_wrong_usage;
  } catch (const CLI::Success& asked) {
    return after_flushing(app_->exit(asked));
  } catch (const CLI::ParseError& error) {
    return wrong_usage(error.what());
  } catch (const WrongUsage& error) {
    return wrong_usage(error.what());
  } catch (const Failure& failure) {
    print_line(stderr, line_for(failure.error().diagnostic()));
  } catch (const std::bad_alloc&) {
    std::fputs("wayside: error: out of memory\n", stderr);
  } catch (const std::exception& error) {
    print_line(stderr, std::string("wayside: error: ") + error.what());
  }
  return exit_no_result;
}

}  // namespace wayside::cli
