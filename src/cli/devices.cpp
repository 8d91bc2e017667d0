#include <cstdio>
#include <memory>

#include "cli/commands.h"
#include "cli/phone_arguments.h"

namespace frameowl::cli {

Command devices_command() {
  const auto arguments = std::make_shared<PhoneArguments>();
  return {"devices", "List the attached phones, and whether each is ready", arguments->list(), [arguments] {
            const phones::PhoneList list =
                phones::list_phones(arguments->platforms(), arguments->reach.device);
            bool complete = true;
            for (const phones::Problem& note : list.notes) {
              std::fprintf(stderr, "frameowl: %s\n%s\n", note.cause.c_str(), note.fix.c_str());
              // On Linux the daemon only runs while a phone is plugged in, so its absence means "none".
              complete = complete && note.id == "no-daemon";
            }
            arguments->report(list);
            return complete ? ExitCode::kDone : ExitCode::kCannotConclude;
          }};
}

}  // namespace frameowl::cli
