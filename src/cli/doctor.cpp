#include <memory>

#include "cli/commands.h"
#include "cli/phone_arguments.h"
#include "cli/tell.h"

namespace frameowl::cli {
namespace {

struct StatusLine {
  ~StatusLine() { show_status({}); }
};

struct DoctorArguments : PhoneArguments {
  phones::DoctorOptions options;
  std::string capture;
};

// On a terminal, shows the check that is under way.
phones::Diagnosis diagnose_in_sight(DoctorArguments& arguments) {
  const StatusLine erased_at_the_end;
  arguments.options.progress = [](const Message& name) { show_status(say("Checking {}...", name)); };
  arguments.options.prompt = [](const Message& text) {
    show_status({});
    tell(text);
  };
  return phones::diagnose(arguments.platforms(), arguments.reach.device, arguments.options);
}

ExitCode run_doctor(DoctorArguments& arguments) {
  check_outputs({arguments.options.disk_image, arguments.reach.pair_record_file},
                {arguments.json, arguments.capture});
  arguments.options.capture = !arguments.capture.empty();
  const phones::Diagnosis diagnosis = diagnose_in_sight(arguments);
  arguments.report(diagnosis, arguments.capture == "-");
  write_report(arguments.capture, diagnosis.capture);
  return diagnosis.ok() ? ExitCode::kDone : ExitCode::kCannotConclude;
}

}  // namespace

Command doctor_command() {
  const auto arguments = std::make_shared<DoctorArguments>();
  return {"doctor", say("Check each link to a phone, and say how to fix the first that is broken"),
          arguments->list({{"--capture", &arguments->capture, "FILE",
                            say("Save the exchange, without keys or identifiers, for a bug report")},
                           {"--mount", &arguments->options.disk_image, "FILE.dmg",
                            say("Mount this developer disk image if none is mounted")},
                           {"--reveal-developer-mode", &arguments->options.reveal_developer_mode, "",
                            say("Make the Developer Mode switch appear in an iPhone's Settings")}}),
          [arguments] { return run_doctor(*arguments); }};
}

}  // namespace frameowl::cli
