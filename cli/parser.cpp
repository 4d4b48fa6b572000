#include <CLI/CLI.hpp>
#include <string>

#include "cli/command.h"
#include "io/errors.h"
#include "io/output.h"

namespace ninecell::cli {
namespace {

constexpr const char* kProgramFooter =
    "Examples:\n"
    "  ninecell pairs points.csv --radius 10 --count\n"
    "  ninecell near airports.csv --geo --at 2.35,48.85 -k 5 --id icao\n"
    "  ninecell simulate --count 100000\n\n"
    "ninecell COMMAND --help tells more. The exit status is 1 for bad data and 2 for bad usage.";

std::string footer_of(const Command& command) {
  std::string footer = command.details.empty() ? "" : command.details + "\n\n";
  footer += "Examples:";
  for (const std::string& example : command.examples) footer += "\n  " + example;
  return footer;
}

void declare(const Option& option, CLI::App& app) {
  const auto set = [&option](const std::string& text) {
    try {
      option.set(text);
    } catch (const io::UsageError& error) {
      throw io::UsageError(io::split(option.names, ',').back() + ": " + error.what());
    }
  };
  const bool positional = !option.names.starts_with('-');
  CLI::Option* added = nullptr;
  if (!positional && option.value_name.empty()) {
    added = app.add_flag_callback(option.names, [set] { set(""); }, option.help);
    added->disable_flag_override();
  } else {
    added = app.add_option_function<std::string>(option.names, set, option.help);
    added->type_name(positional ? "" : option.value_name)->required(option.required);
  }
  if (option.hidden) added->group("");
}

void print(const std::string& text) {
  io::Output output("-");
  output.write(text);
  output.commit();
}

}  // namespace

const Command* parse_arguments(const Program& program, int argc, const char* const* argv) {
  CLI::App app("Finds what is near what, exactly, in tables, scans, GeoJSON and molecules.",
               "ninecell");
  app.set_version_flag("--version", "ninecell " NINECELL_VERSION);
  app.require_subcommand(0, 1);
  app.allow_windows_style_options(false);  // or /data/x.csv would be an option there
  app.footer(kProgramFooter);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");

  const Command* chosen = nullptr;
  for (const Command& command : program.commands) {
    CLI::App& parser = *app.add_subcommand(command.name, command.summary);
    parser.group("Commands")->footer(footer_of(command));
    parser.callback([&chosen, &command] { chosen = &command; });
    for (const Option& option : command.options) declare(option, parser);
  }

  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    print(app.help());
    return nullptr;
  } catch (const CLI::CallForVersion& version) {
    print(std::string(version.what()) + "\n");
    return nullptr;
  } catch (const CLI::ParseError& error) {
    const auto parsed = app.get_subcommands();
    const std::string name = parsed.empty() ? "" : parsed.front()->get_name() + " ";
    throw io::UsageError(std::string(error.what()) + "; see ninecell " + name + "--help");
  }
  if (chosen == nullptr) throw io::UsageError("name a command\n\n" + app.help());
  return chosen;
}

}  // namespace ninecell::cli
