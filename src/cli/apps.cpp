#include <memory>

#include "cli/commands.h"
#include "cli/phone_arguments.h"

namespace frameowl::cli {

Command apps_command() {
  struct Arguments : PhoneArguments {
    bool all = false;
  };
  const auto arguments = std::make_shared<Arguments>();
  return {
      "apps", say("List a phone's apps, and which are running"),
      arguments->list({{"--all", &arguments->all, "", say("Include the system's apps")}}), [arguments] {
        arguments->report(phones::list_apps(arguments->platforms(), arguments->reach.device, arguments->all));
        return ExitCode::kDone;
      }};
}

}  // namespace frameowl::cli
