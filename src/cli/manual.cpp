#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <memory>

#include "catalog/language.h"
#include "cli/command_list.h"
#include "cli/commands.h"
#include "cli/usage.h"
#include "os/output_file.h"

namespace frameowl::cli {
namespace {

using catalog::spelled;

struct Entry {
  std::string term;
  Message text;
};

struct Section {
  Message title;
  std::string usage;
  Message text;
  std::vector<Entry> entries;
  std::vector<std::string> examples;
};

std::string term_of(const Argument& argument) {
  if (argument.names == "--") return fmt::format("-- {}...", argument.value_name);
  if (flags_of(argument).empty()) {
    return argument.names + (std::holds_alternative<std::vector<std::string>*>(argument.target) ? "..." : "");
  }
  const std::string flags = fmt::to_string(fmt::join(flags_of(argument), "|"));
  return argument.value_name.empty() ? flags : flags + " " + argument.value_name;
}

Section section_of(const ListedCommand& listed) {
  Section section{listed.words, "frameowl " + listed.words, say("{}.", listed.command->summary)};
  bool has_options = false;
  for (const Argument& argument : listed.command->arguments) {
    if (argument.required) section.usage += " " + term_of(argument);
    has_options |= !argument.required;
    section.entries.push_back({term_of(argument), argument.help});
  }
  if (has_options) section.usage += " [" + spelled(say("OPTIONS")) + "]";
  section.examples = examples_of(listed.words);
  return section;
}

std::vector<Section> all_sections() {
  const std::vector<Command> commands = all_commands();
  std::vector<ListedCommand> listed;
  list_commands(commands, "", listed);
  std::vector<Section> sections;
  for (const ListedCommand& one : listed) {
    if (one.command->run) sections.push_back(section_of(one));
  }
  const Argument language = language_argument();
  sections.push_back({.title = say("Every command"), .entries = {{term_of(language), language.help}}});
  sections.push_back(
      {.title = say("Exit codes"),
       .entries = {
           {"0", say("Done. analyze also gives this for a partial file, and says that it is")},
           {"1", say("A gate failed: check, compare, config lint, qualify or replay")},
           {"2", say("Bad usage, or a file that cannot be read or written")},
           {"3", say("Cannot conclude: a phone or a test command failed, or a gate got too little data")}}});
  sections.push_back(
      {.title = say("Environment"),
       .entries = {{"FRAMEOWL_HOME",
                    say("The library's folder; else frameowl in the XDG data folder, or in %LOCALAPPDATA%")},
                   {"FRAMEOWL_RECORDING", say("The recording that mark is for")},
                   {"USBMUXD_SOCKET_ADDRESS", say("Where iPhones are found")},
                   {"ANDROID_ADB_SERVER_PORT", say("Where Android phones are found")},
                   {"ANDROID_SERIAL", say("The Android phone, if several are attached")},
                   {"NO_COLOR", say("No colour on a terminal")}}});
  return sections;
}

std::string as_markdown(const std::vector<Section>& sections) {
  const auto cell = [](const Message& text) { return boost::replace_all_copy(spelled(text), "|", "\\|"); };
  std::string page =
      spelled("# " + say("Commands") + "\n\n" + say("`frameowl manual` writes this page.") + "\n");
  for (const Section& section : sections) {
    page += fmt::format("\n## {}\n\n", spelled(section.title));
    if (!section.usage.empty()) page += fmt::format("`{}`\n\n{}\n\n", section.usage, spelled(section.text));
    page += "| | |\n|---|---|\n";
    for (const Entry& entry : section.entries)
      page += fmt::format("| `{}` | {} |\n", cell(entry.term), cell(entry.text));
    if (!section.examples.empty())
      page += fmt::format("\n```sh\n{}\n```\n", fmt::join(section.examples, "\n"));
  }
  return page;
}

std::string as_man_page(const std::vector<Section>& sections) {
  const auto line = [](const Message& text) {
    return "\\&" + boost::replace_all_copy(boost::replace_all_copy(spelled(text), "\\", "\\e"), "-", "\\-");
  };
  std::string page = ".TH FRAMEOWL 1 \"\" \"frameowl " FRAMEOWL_VERSION "\"\n.SH NAME\nframeowl \\- " +
                     spelled(say("find which frames of a mobile app were late, and why")) + '\n';
  for (const Section& section : sections) {
    page += fmt::format(".SH \"{}\"\n", spelled(section.title));
    if (!section.usage.empty())
      page += fmt::format(".B\n{}\n.PP\n{}\n", line(section.usage), line(section.text));
    for (const Entry& entry : section.entries)
      page += fmt::format(".TP\n.B\n{}\n{}\n", line(entry.term), line(entry.text));
    for (const std::string& example : section.examples) page += fmt::format(".PP\n{}\n", line(example));
  }
  return page;
}

}  // namespace

Command manual_command() {
  const auto man = std::make_shared<bool>();
  return {"manual",
          say("Print every command and flag as Markdown"),
          {{"--man", man.get(), "", say("As a man page")}},
          [man] {
            write_output("-", *man ? as_man_page(all_sections()) : as_markdown(all_sections()));
            return ExitCode::kDone;
          }};
}

}  // namespace frameowl::cli
