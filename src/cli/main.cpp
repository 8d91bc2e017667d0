#include <CLI/CLI.hpp>
#include <cstdio>

#include "cli/commands.h"

namespace frameowl::cli {
namespace {

void add_argument(CLI::App& parser, const Argument& argument) {
  if (argument.names == "--") {
    parser.footer("At the end:\n  -- " + argument.value_name + "...               " + argument.help);
    return;
  }
  std::visit(
      [&]<class Value>(Value* target) {
        if constexpr (std::is_same_v<Value, bool>) {
          parser.add_flag(argument.names, *target, argument.help);
        } else {
          parser.add_option(argument.names, *target, argument.help)
              ->type_name(argument.value_name)
              ->required(argument.required);
        }
      },
      argument.target);
}

void add_commands(CLI::App& parent, const std::vector<Command>& commands, ExitCode& result) {
  if (!commands.empty()) parent.require_subcommand(0, 1);
  for (const Command& command : commands) {
    CLI::App* parser = parent.add_subcommand(command.name, command.summary);
    for (const Argument& argument : command.arguments) add_argument(*parser, argument);
    add_commands(*parser, command.subcommands, result);
    if (command.run) {
      parser->callback([&] { result = command.run(); });
    } else {
      parser->require_subcommand(1);
    }
  }
}

// Hands the words after "--" to a command that takes them, unread. Returns how many are left for the parser.
int split_off_words(int argc, char** argv, const std::vector<Command>& commands) {
  char** const end = argv + argc;
  char** const dashes = std::find(argv, end, std::string_view("--"));
  for (const Command& command : commands) {
    const auto taker = std::ranges::find(command.arguments, "--", &Argument::names);
    if (dashes == end || command.name != argv[1] || taker == command.arguments.end()) continue;
    std::get<std::vector<std::string>*>(taker->target)->assign(dashes + 1, end);
    return static_cast<int>(dashes - argv);
  }
  return argc;
}

ExitCode run(int argc, char** argv) {
  CLI::App parser("Frameowl finds which frames of a mobile app were late, and why.", "frameowl");
  parser.set_version_flag("--version", "frameowl " FRAMEOWL_VERSION);
  const std::vector<Command> commands = all_commands();
  ExitCode result = ExitCode::kDone;
  add_commands(parser, commands, result);
  try {
    parser.parse(split_off_words(argc, argv, commands), argv);
  } catch (const CLI::ParseError& error) {
    return parser.exit(error) == 0 ? ExitCode::kDone : ExitCode::kBadInput;
  }
  if (parser.get_subcommands().empty()) {
    std::fputs(parser.help().c_str(), stderr);
    return ExitCode::kBadInput;
  }
  return result;
}

}  // namespace
}  // namespace frameowl::cli

int main(int argc, char** argv) {
  using frameowl::ExitCode;
  try {
    return static_cast<int>(frameowl::cli::run(argc, argv));
  } catch (const frameowl::Error& error) {
    std::fprintf(stderr, "frameowl: %s\n%s\n", error.what(), error.next_step().c_str());
    return static_cast<int>(error.exit_code());
  } catch (const std::exception& error) {
    std::fprintf(stderr, "frameowl: could not finish: %s\n", error.what());
    return static_cast<int>(ExitCode::kCannotConclude);
  }
}
