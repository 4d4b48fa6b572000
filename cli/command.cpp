#include "cli/command.h"

#include <algorithm>

#include "io/errors.h"
#include "io/text.h"

namespace ninecell::cli {

Option& Command::choice(std::string names, std::vector<std::string> choices, std::string help,
                        std::string& target) {
  const std::string listed = io::join(choices, "|");
  auto set = [&target, listed, choices = std::move(choices)](const std::string& text) {
    target = io::lower_case(text);
    if (std::ranges::find(choices, target) == choices.end()) {
      throw io::UsageError(io::in_quotes(text) + " is not one of " + listed);
    }
  };
  return options.emplace_back(Option{std::move(names), listed, std::move(help), std::move(set)});
}

Option& Command::flag(std::string names, std::string help, bool& target) {
  return options.emplace_back(Option{std::move(names), "", std::move(help),
                                     [&target](const std::string&) { target = true; }});
}

Command& Program::add(std::string name, std::string summary) {
  Command& command = commands.emplace_back();
  command.name = std::move(name);
  command.summary = std::move(summary);
  return command;
}

}  // namespace ninecell::cli
