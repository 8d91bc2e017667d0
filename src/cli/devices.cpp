#include <memory>

#include "cli/commands.h"
#include "cli/phone_arguments.h"
#include "cli/tell.h"

namespace frameowl::cli {
namespace {

// On Linux usbmuxd only runs while a phone is plugged in, and only Android's users have adb.
bool means_none(const phones::Problem& note) {
  return note.id == "no-daemon" || note.id == "no-adb" || note.id == "no-adb-server";
}

ExitCode run(PhoneArguments& arguments) {
  const phones::PhoneList list = phones::list_phones(arguments.platforms(), arguments.reach.device);
  for (const phones::Problem& note : list.notes) {
    if (means_none(note) && !list.phones.empty()) continue;
    warn(note.cause, note.fix);
  }
  arguments.report(list);
  const bool known = !list.phones.empty() || std::ranges::all_of(list.notes, means_none);
  return known ? ExitCode::kDone : ExitCode::kCannotConclude;
}

}  // namespace

Command devices_command() {
  const auto arguments = std::make_shared<PhoneArguments>();
  return {"devices", say("List the attached phones, and whether each is ready"), arguments->list(),
          [arguments] { return run(*arguments); }};
}

}  // namespace frameowl::cli
