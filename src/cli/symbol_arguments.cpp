#include <memory>

#include "cli/commands.h"
#include "import/symbols/symbols.h"

namespace frameowl::cli {

Command with_symbols(Command command) {
  const auto files = std::make_shared<SymbolFiles>();
  // The words after "--" come last.
  const auto end = std::ranges::find(command.arguments, "--", &Argument::names);
  command.arguments.insert(
      end, {{"--symbols", &files->libraries, "PATH",
             say("Name native code by these unstripped libraries, or folders of them")},
            {"--mapping", &files->mapping, "FILE", say("Undo R8's names by this mapping.txt")}});
  command.run = [files, run = std::move(command.run)] {
    use_symbols(*files);
    return run();
  };
  return command;
}

}  // namespace frameowl::cli
