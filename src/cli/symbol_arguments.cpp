#include <algorithm>
#include <memory>

#include "cli/commands.h"
#include "import/symbols/symbols.h"

namespace frameowl::cli {

Command with_symbols(Command command) {
  const auto files = std::make_shared<SymbolFiles>();
  std::vector<Argument> added = {
      {"--symbols", &files->libraries, "PATH",
       say("Name native code by these unstripped libraries or dSYMs, or folders of them")},
      {"--mapping", &files->mapping, "FILE", say("Undo R8's names by this mapping.txt")}};
  const auto has = [&](std::string_view flag) {
    return std::ranges::count(command.arguments, flag, &Argument::names) > 0;
  };
  if (has("--before"))
    added.push_back({"--before-mapping", &files->mapping_before, "FILE",
                     say("The mapping of the runs before; --mapping is only for those after")});
  if (has("--baseline"))
    added.push_back({"--baseline-mapping", &files->mapping_before, "FILE",
                     say("The mapping of the baseline, which --mapping is not used for")});
  // The words after "--" come last.
  command.arguments.insert(std::ranges::find(command.arguments, "--", &Argument::names), added.begin(),
                           added.end());
  command.run = [files, run = std::move(command.run)] {
    use_symbols(*files);
    return run();
  };
  return command;
}

}  // namespace frameowl::cli
