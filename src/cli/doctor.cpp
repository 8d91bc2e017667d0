#include <cstdio>
#include <memory>

#include "cli/commands.h"
#include "cli/phone_arguments.h"

namespace frameowl::cli {
namespace {

struct DoctorArguments : PhoneArguments {
  phones::DoctorOptions options;
  std::string capture;
};

ExitCode run_doctor(DoctorArguments& arguments) {
  check_outputs({arguments.options.disk_image, arguments.reach.pair_record_file},
                {arguments.json, arguments.capture});
  arguments.options.capture = !arguments.capture.empty();
  arguments.options.prompt = [](const std::string& text) { std::fprintf(stderr, "%s\n", text.c_str()); };
  const phones::Diagnosis diagnosis =
      phones::diagnose(arguments.platforms(), arguments.reach.device, arguments.options);
  arguments.report(diagnosis, arguments.capture == "-");
  if (arguments.options.capture) write_output(arguments.capture, diagnosis.capture);
  return diagnosis.ok() ? ExitCode::kDone : ExitCode::kCannotConclude;
}

}  // namespace

Command doctor_command() {
  const auto arguments = std::make_shared<DoctorArguments>();
  return {"doctor", "Check each link to a phone, and say how to fix the first that is broken",
          arguments->list({{"--capture", &arguments->capture, "FILE",
                            "Save the exchange, without keys or identifiers, for a bug report"},
                           {"--mount", &arguments->options.disk_image, "FILE.dmg",
                            "Mount this developer disk image if none is mounted"},
                           {"--reveal-developer-mode", &arguments->options.reveal_developer_mode, "",
                            "Make the Developer Mode switch appear in an iPhone's Settings"}}),
          [arguments] { return run_doctor(*arguments); }};
}

}  // namespace frameowl::cli
