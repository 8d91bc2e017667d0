#include <CLI/CLI.hpp>
#include <cstdio>
#include <filesystem>
#include <new>
#include <sstream>

#include "base/privacy.h"
#include "catalog/language.h"
#include "cli/commands.h"
#include "cli/outputs.h"
#include "cli/tell.h"
#include "cli/usage.h"
#include "os/output_file.h"
#include "os/program.h"
#include "os/terminal.h"
#include "output/terminal/terminal_text.h"

namespace frameowl::cli {
namespace {

ListedCommand below(const ListedCommand& above, const Command& command) {
  return {above.words.empty() ? command.name : above.words + " " + command.name, &command};
}

// The parser's own counts bytes, so it would misplace a column after Chinese.
class HelpFormatter : public CLI::Formatter {
 public:
  HelpFormatter() {
    label("Usage", catalog::spelled(say("Usage")));
    label("Positionals", catalog::spelled(say("Positionals")));
    label("OPTIONS", catalog::spelled(say("OPTIONS")));
    label("SUBCOMMAND", catalog::spelled(say("SUBCOMMAND")));
    label("REQUIRED", catalog::spelled(say("REQUIRED")));
  }

  std::string make_option(const CLI::Option* option, bool is_positional) const override {
    std::string term = "  " + make_option_name(option, is_positional) + make_option_opts(option);
    const std::size_t width = display_width(term);
    term += width < column_width_ ? std::string(column_width_ - width, ' ')
                                  : '\n' + std::string(column_width_, ' ');
    return term + option->get_description() + '\n';
  }
};

// An unset variable in a script must not pass for a flag that was left out, nor make the next flag its value.
std::string fault_of_value(const Command& command, const std::string& value) {
  if (value.empty()) return catalog::spelled(say("its value is empty"));
  return is_flag_of(command, value) ? catalog::spelled(say("it needs a value before {}", value)) : "";
}

void add_argument(CLI::App& parser, const Command& command, const Argument& argument) {
  if (argument.names == "--") return;
  std::visit(
      [&]<class Value>(Value* target) {
        if constexpr (std::is_same_v<Value, bool>) {
          parser.add_flag(argument.names, *target, catalog::spelled(argument.help));
        } else {
          CLI::Option* const option =
              parser.add_option(argument.names, *target, catalog::spelled(argument.help));
          option->type_name(argument.value_name)->required(argument.required);
          if (argument.names.starts_with('-'))
            option->check([&command](const std::string& value) { return fault_of_value(command, value); });
        }
      },
      argument.target);
}

// Only the commands among `words` get their flags, since describing them all takes a millisecond.
void describe(CLI::App& parser, const ListedCommand& listed, const std::vector<std::string>& words,
              ExitCode& result) {
  const Command& command = *listed.command;
  parser.group(catalog::spelled(say("Subcommands")));
  parser.option_defaults()->group(catalog::spelled(say("Options")));
  parser.set_help_flag("-h,--help", catalog::spelled(say("Print this help message and exit")));
  if (listed.words.empty())
    parser.set_version_flag("--version", "frameowl " FRAMEOWL_VERSION,
                            catalog::spelled(say("Print the version and exit")));
  for (const Argument& argument : command.arguments) add_argument(parser, command, argument);
  add_argument(parser, command, language_argument());
  for (const Command& next : command.subcommands) {
    CLI::App& inner = *parser.add_subcommand(next.name, catalog::spelled(next.summary));
    if (std::ranges::count(words, next.name) > 0) describe(inner, below(listed, next), words, result);
  }
  parser.footer(help_footer(listed));
  if (command.run) {
    parser.callback([&command, &result] { result = command.run(); });
  } else {
    parser.require_subcommand(1);
  }
}

// The innermost command that the line names.
ListedCommand chosen(const CLI::App& parser, const ListedCommand& listed) {
  if (parser.get_subcommands().empty()) return listed;
  const CLI::App& next = *parser.get_subcommands().front();
  return chosen(
      next, below(listed, *std::ranges::find(listed.command->subcommands, next.get_name(), &Command::name)));
}

// Hands the words after "--" to a command that takes them, unread.
void split_off_words(std::vector<std::string>& words, const std::vector<Command>& commands) {
  const auto dashes = std::ranges::find(words, "--");
  const auto command = std::ranges::find(commands, words.front(), &Command::name);
  if (dashes == words.end() || command == commands.end()) return;
  const auto taker = std::ranges::find(command->arguments, "--", &Argument::names);
  if (taker == command->arguments.end()) return;
  std::get<std::vector<std::string>*>(taker->target)->assign(dashes + 1, words.end());
  words.erase(dashes, words.end());
}

// Takes --lang out of the words before they are parsed, so that it may stand anywhere, and usage errors obey
// it.
void take_language(std::vector<std::string>& words) {
  for (auto word = words.begin(); word != words.end() && *word != "--";) {
    if (*word != "--lang" && !word->starts_with("--lang=")) {
      ++word;
      continue;
    }
    const bool value_follows = *word == "--lang" && word + 1 != words.end();
    const std::string name = value_follows ? word[1] : word->substr(std::min(word->size(), sizeof "--lang"));
    if (name != "en" && name != "zh")
      throw Error(Error::Kind::kUsage, say("there is no language \"{}\"", name),
                  say("Give --lang en or --lang zh."));
    catalog::set_language(name == "zh" ? catalog::Language::kChinese : catalog::Language::kEnglish);
    word = words.erase(word, word + (value_follows ? 2 : 1));
  }
}

ExitCode run(std::vector<std::string> words) {
  keep_own_home_private(user_folder());
  take_language(words);
  report_file_faults(catalog::spelled(
      "frameowl: " + say("a file was shortened, or its disk failed, while it was being read") + "\n" +
      say("Try again once nothing else writes to it.") + "\n"));
  const Command program = {.subcommands = all_commands()};
  CLI::App parser(catalog::spelled(say("Frameowl finds which frames of a mobile app were late, and why.")),
                  "frameowl");
  // Else a path that starts with a slash would be a flag on Windows.
  parser.allow_windows_style_options(false);
  parser.formatter(std::make_shared<HelpFormatter>());
  ExitCode result = ExitCode::kDone;
  describe(parser, {"", &program}, words, result);
  if (words.empty()) {
    std::fputs(parser.help().c_str(), stderr);
    return ExitCode::kBadInput;
  }
  if (words.front() == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  split_off_words(words, program.subcommands);
  std::ranges::reverse(words);  // as the parser takes them
  try {
    parser.parse(words);
  } catch (const CLI::Success& help_or_version) {
    std::ostringstream text;
    parser.exit(help_or_version, text);
    write_output("-", text.str());
  } catch (const CLI::ParseError& error) {
    std::vector<std::string> unknown = parser.remaining(true);
    std::erase(unknown, "--");
    throw usage_error(chosen(parser, {"", &program}), unknown, error.what());
  }
  return result;
}

ExitCode fail(const std::vector<std::string>& words, const Error& error) {
  warn(error.cause(), error.next_step());
  report_failure(words, error);
  return error.exit_code();
}

ExitCode run_or_fail(const std::vector<std::string>& words) {
  // The kind that exits with "cannot conclude".
  constexpr Error::Kind kUnforeseen = Error::Kind::kDevice;
  try {
    return run(words);
  } catch (const Error& error) {
    return fail(words, error);
  } catch (const std::bad_alloc&) {
    return fail(words,
                {kUnforeseen, say("there is not enough memory"), say("Allow it more, or give --threads 1.")});
  } catch (const std::exception& error) {
    return fail(words, {kUnforeseen, say("could not finish: {}", error.what()), {}});
  }
}

// A double click opens the workbench, and so do files that are dropped on the program.
ExitCode run_as_started(std::vector<std::string> words) {
  const auto is_file = [](const std::filesystem::path& path) {
    std::error_code ignored;
    return path.is_absolute() && exists(path, ignored);
  };
  if (!has_own_window() || !std::ranges::all_of(words, is_file)) return run_or_fail(words);
  words.insert(words.begin(), "serve");
  const ExitCode result = run_or_fail(words);
  if (result != ExitCode::kDone) {
    tell(say("Press Enter to close this window."));
    read_typed_line();
  }
  return result;
}

}  // namespace
}  // namespace frameowl::cli

int main(int argc, char** argv) {
  return static_cast<int>(frameowl::cli::run_as_started(frameowl::begin_program(argc, argv)));
}
