#include <fmt/format.h>

#include <memory>

#include "cli/command_list.h"
#include "cli/commands.h"
#include "os/output_file.h"

namespace frameowl::cli {
namespace {

// The last case that fits wins, and a command comes before those below it. What is not offered is a file.
constexpr const char* kScript = R"script(_frameowl() {{
  local typed="${{COMP_WORDS[*]:1:COMP_CWORD-1}} " word="${{COMP_WORDS[COMP_CWORD]}}" offered="{}"
  typed=${{typed#--lang ?? }}
{}  case $typed in *"--lang ") offered="en zh" ;; esac
  COMPREPLY=($(compgen -W "$offered" -- "$word"))
}}
complete -o default -F _frameowl frameowl
)script";

std::string names_of(const std::vector<Command>& commands) {
  std::string names;
  for (const Command& command : commands) names += command.name + " ";
  return names;
}

std::string offer_of(const Command& command) {
  if (!command.subcommands.empty()) return fmt::format(R"(offered="{}")", names_of(command.subcommands));
  std::string flags = "--help --lang";
  for (const Argument& argument : command.arguments) {
    for (const std::string& flag : flags_of(argument)) flags += " " + flag;
  }
  return fmt::format(R"(case $word in -*) offered="{}" ;; *) offered= ;; esac)", flags);
}

ExitCode run(const std::string& shell) {
  if (shell != "bash" && shell != "zsh") {
    throw Error(Error::Kind::kUsage, say("there is no completion for {}", shell), say("Give bash or zsh."));
  }
  const std::vector<Command> commands = all_commands();
  std::vector<ListedCommand> listed;
  list_commands(commands, "", listed);
  std::string cases;
  for (const auto& [words, command] : listed) {
    cases += fmt::format("  case $typed in \"{} \"*) {} ;; esac\n", words, offer_of(*command));
  }
  if (shell == "zsh") write_output("-", "autoload -U +X bashcompinit && bashcompinit\n");
  write_output("-", fmt::format(kScript, names_of(commands) + "--help --lang --version", cases));
  return ExitCode::kDone;
}

}  // namespace

Command completion_command() {
  const auto shell = std::make_shared<std::string>();
  return {"completion",
          say("Print completion for a shell, to be sourced"),
          {{"SHELL", shell.get(), "", say("bash or zsh"), true}},
          [shell] { return run(*shell); }};
}

}  // namespace frameowl::cli
