#include "cli/usage.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "capture_config/suggest.h"
#include "catalog/language.h"

namespace frameowl::cli {
namespace {

constexpr std::pair<std::string_view, std::string_view> kExamples[] = {
    {"", "demo"},
    {"", "analyze scroll.perfetto-trace"},
    {"", "record --app com.example.app -o run.frameowl"},
    {"", "compare --before old --after new"},
    {"analyze", "analyze scroll.perfetto-trace"},
    {"analyze", "analyze run.frameowl --from 10 --to 25 --html report.html"},
    {"record", "record --app com.example.app --duration 60s -o run.frameowl"},
    {"record", "record --app com.example.app --repeat 5 -o before.frameowl -- ./ui-test"},
    {"record", "record --app com.example.app --causes -o play.frameowl"},
    {"trace", "trace --app com.example.app --duration 10s -o scroll.perfetto-trace"},
    {"export", "export run.frameowl -o run.xlsx"},
    {"compare", "compare --before old --after new"},
    {"compare", "compare --before old --after new --primary fps=3% --markdown comment.md"},
    {"check", "check --init good --budget budget.toml"},
    {"check", "check runs --budget budget.toml --junit frames.xml"},
    {"batch", "batch traces -o tables"},
    {"config preset", "config preset jank --app com.example.app -o jank.cfg"},
    {"config lint", "config lint jank.cfg --android 14"},
};

// Its flags, or the commands below it.
std::vector<std::string> names_in(const Command& command) {
  std::vector<std::string> names;
  if (command.run) names = flags_of(language_argument());
  for (const Argument& argument : command.arguments)
    std::ranges::copy(flags_of(argument), std::back_inserter(names));
  for (const Command& below : command.subcommands) names.push_back(below.name);
  return names;
}

Message did_you_mean(const Command& command, const std::string& word) {
  const std::vector<std::string> names = names_in(command);
  return config::suggest(word, {names.begin(), names.end()}).question();
}

// The parser says "FILE is required", "Could not convert: --threads = x", "--app: 1 required ID missing" and
// "--app: At Most 1 required but received 2".
Message in_own_words(std::string_view refusal) {
  if (take_prefix(refusal, "Could not convert: ")) return say("this value cannot be read: {}", refusal);
  const std::string_view name = refusal.substr(0, refusal.find_first_of(": "));
  if (refusal.ends_with(" is required")) return say("{} is required", name);
  if (refusal.ends_with(" missing")) return say("{} needs a value", name);
  return contains(refusal, ": At Most ") ? say("{} may be given only once", name) : refusal;
}

}  // namespace

Argument language_argument() {
  static std::string taken_before_parsing;
  return {"--lang", &taken_before_parsing, "en|zh", say("The language of text and reports; en by default")};
}

std::vector<std::string> examples_of(const std::string& words) {
  std::vector<std::string> examples;
  for (const auto& [command, line] : kExamples) {
    if (command == words) examples.push_back(fmt::format("frameowl {}", line));
  }
  return examples;
}

std::string help_footer(const ListedCommand& listed) {
  std::vector<std::string> parts;
  for (const Argument& argument : listed.command->arguments) {
    if (argument.names == "--")
      parts.push_back(fmt::format("{}\n  -- {:<25}{}", catalog::spelled(say("At the end:")),
                                  argument.value_name + "...", catalog::spelled(argument.help)));
  }
  if (const std::vector<std::string> examples = examples_of(listed.words); !examples.empty())
    parts.push_back(fmt::format("{}\n  {}", catalog::spelled(say("Examples:")), fmt::join(examples, "\n  ")));
  if (listed.words.empty()) {
    parts.push_back(catalog::spelled(
        say("Exit codes: 0 done, 1 a gate failed, 2 bad usage or input, 3 cannot conclude.") + "\n" +
        say("`frameowl COMMAND --help` lists a command's flags.")));
  }
  return fmt::to_string(fmt::join(parts, "\n\n"));
}

bool is_flag_of(const Command& command, const std::string& word) {
  return word.starts_with('-') && std::ranges::count(names_in(command), word) > 0;
}

Error usage_error(const ListedCommand& listed, const std::vector<std::string>& unknown,
                  const std::string& parsers_message) {
  const Command& command = *listed.command;
  const std::string called = listed.words.empty() ? "frameowl" : "frameowl " + listed.words;
  const Message next_step =
      command.run ? say("`{} --help` lists what it takes.", called)
                  : say("The commands are {}.", fmt::to_string(fmt::join(names_in(command), ", ")));
  if (unknown.empty())
    return {Error::Kind::kUsage, command.run ? in_own_words(parsers_message) : say("a command is missing"),
            next_step};
  const std::string& word = unknown.front();
  const std::string shown = config::shown(word);
  if (word.starts_with('-')) {
    const Message guess = did_you_mean(command, word.substr(0, word.find('=')));
    return {Error::Kind::kUsage, say("there is no flag {}{}", shown, guess), next_step};
  }
  if (command.run) return {Error::Kind::kUsage, say("{} is one word too many", shown), next_step};
  std::error_code ignored;
  const bool is_file = listed.words.empty() && std::filesystem::is_regular_file(word, ignored);
  return {Error::Kind::kUsage, say("there is no command {}{}", shown, did_you_mean(command, word)),
          is_file ? say("To read a file, give it to `frameowl analyze`.") : next_step};
}

}  // namespace frameowl::cli
