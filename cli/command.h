#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "cli/values.h"

namespace ninecell::cli {

/// One argument of a command.
struct Option {
  std::string names;       ///< "--radius", "-o,--output", or "FILE" for a positional one.
  std::string value_name;  ///< Shown in the help. Empty for a flag.
  std::string help;
  std::function<void(const std::string&)> set;  ///< Throws `UsageError` on a bad value.
  bool required = false;
  bool hidden = false;  ///< Left out of the help.
};

/// A command as plain data, so that only `parser.cpp` need compile CLI11.
struct Command {
  std::string name;
  std::string summary;
  std::string details;  ///< Shown in the help below the options, wrapped by hand.
  std::vector<std::string> examples;
  std::deque<Option> options;
  std::function<void()> run;  ///< Fails by throwing `io::DataError` or `io::UsageError`.
  std::shared_ptr<void> settings;

  /// Makes the struct that the options fill, and has `action` called with it after parsing.
  template <class Settings>
  Settings& runs(void (*action)(const Settings&)) {
    auto made = std::make_shared<Settings>();
    settings = made;
    run = [made, action] { action(*made); };
    return *made;
  }

  /// `target` is of any type that `parse_value` takes.
  template <class Value>
  Option& option(std::string names, std::string value_name, std::string help, Value& target) {
    return options.emplace_back(
        Option{std::move(names), std::move(value_name), std::move(help),
               [&target](const std::string& text) { parse_value(text, target); }});
  }

  /// An option whose value is one of `choices`, in any letter case.
  Option& choice(std::string names, std::vector<std::string> choices, std::string help,
                 std::string& target);
  Option& flag(std::string names, std::string help, bool& target);
};

/// All the commands. Each `commands/NAME.cpp` defines `void add_NAME_command(Program&)`.
struct Program {
  std::deque<Command> commands;

  Command& add(std::string name, std::string summary);
};

/// Calls every `add_NAME_command`. The build writes it.
void add_all_commands(Program& program);

/// Fills in the options of the command that the arguments name, and returns it. Returns null after
/// printing the help or the version. Throws `UsageError`.
const Command* parse_arguments(const Program& program, int argc, const char* const* argv);

}  // namespace ninecell::cli
