#include <memory>

#include "base/privacy.h"
#include "cli/commands.h"
#include "cli/phone_arguments.h"
#include "cli/tell.h"
#include "os/interruption.h"

namespace frameowl::cli {
namespace {

constexpr Nanos kShortestMeasurement = 6 * kSecond;
constexpr Nanos kLongestMeasurement = 600 * kSecond;
constexpr const char* kUsualReport = "frameowl-measurement.json";

struct StatusLine {
  ~StatusLine() { show_status({}); }
};

struct DoctorArguments : PhoneArguments {
  phones::DoctorOptions options;
  std::string capture;
  bool measure = false;
  std::string app;
  std::string duration;
  std::string report_file;
};

std::optional<phones::MeasureOptions> measure_options(const DoctorArguments& arguments) {
  if (!arguments.measure) {
    if (arguments.app.empty() && arguments.duration.empty() && arguments.report_file.empty())
      return std::nullopt;
    throw Error(Error::Kind::kUsage, say("--app, --duration and --report are for a measurement"),
                say("Add --measure, or leave them out."));
  }
  phones::MeasureOptions options{.app = arguments.app, .tell = [](const Message& text) { tell(text); }};
  options.duration = optional_time("--duration", arguments.duration).value_or(options.duration);
  if (options.duration < kShortestMeasurement || options.duration > kLongestMeasurement)
    throw Error(Error::Kind::kUsage, say("the duration is out of range"), say("Give from 6s to 10m."));
  return options;
}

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
  std::optional<phones::MeasureOptions> measuring = measure_options(arguments);
  if (measuring && arguments.report_file.empty()) arguments.report_file = kUsualReport;
  check_outputs({arguments.options.disk_image, arguments.reach.pair_record_file},
                {arguments.json, arguments.capture, arguments.report_file});
  arguments.options.capture = !arguments.capture.empty();
  phones::Diagnosis diagnosis = diagnose_in_sight(arguments);
  const bool output_is_taken = arguments.capture == "-" || arguments.report_file == "-";
  if (!measuring || !diagnosis.ok() || !diagnosis.phone) {
    arguments.report(diagnosis, output_is_taken);
    write_report(arguments.capture, diagnosis.capture);
    return diagnosis.ok() ? ExitCode::kDone : ExitCode::kCannotConclude;
  }
  write_report(arguments.capture, diagnosis.capture);
  const bool shows_text = !output_is_taken && arguments.json != "-";
  if (shows_text) write_output("-", to_text(diagnosis));
  keep_phone_private(diagnosis.phone->id, diagnosis.phone->platform == "ios" ? diagnosis.phone->name : "");
  const phones::Platforms platforms = arguments.platforms();
  const phones::AttachedPhone phone = phones::choose_phone(platforms, arguments.reach.device);
  measuring->stop = cancelled_by_interruption();
  const phones::Measurement measurement = phone.platform->measure(phone.id, *measuring);
  diagnosis.measurement_json = to_json(measurement);
  write_reports([&] { return shows_text ? to_text(measurement) : ""; },
                {{arguments.report_file, [&] { return diagnosis.measurement_json; }},
                 {arguments.json, [&] { return to_json(diagnosis); }}});
  if (arguments.report_file != "-")
    tell(say("Saved {}. It does not name you, the phone or the app.", arguments.report_file));
  return measurement.ok() ? ExitCode::kDone : ExitCode::kCannotConclude;
}

}  // namespace

Command doctor_command() {
  const auto arguments = std::make_shared<DoctorArguments>();
  return {"doctor", say("Check each link to a phone, and say how to fix the first that is broken"),
          arguments->list(
              {{"--capture", &arguments->capture, "FILE",
                say("Save the exchange, without keys or identifiers, for a bug report")},
               {"--measure", &arguments->measure, "",
                say("While you scroll, check that independent sources agree, and what recording costs")},
               {"--app", &arguments->app, "ID", say("With --measure: the app; else the one in front")},
               {"--duration", &arguments->duration, "TIME", say("With --measure: how long; 45s by default")},
               {"--report", &arguments->report_file, "FILE",
                say("With --measure: its report; frameowl-measurement.json by default")},
               {"--mount", &arguments->options.disk_image, "FILE.dmg",
                say("Mount this developer disk image if none is mounted")},
               {"--reveal-developer-mode", &arguments->options.reveal_developer_mode, "",
                say("Make the Developer Mode switch appear in an iPhone's Settings")}}),
          [arguments] { return run_doctor(*arguments); }};
}

}  // namespace frameowl::cli
