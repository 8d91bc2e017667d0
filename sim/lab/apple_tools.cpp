#include "sim/lab/apple_tools.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "app/lab/simulator_link.h"
#include "base/duration.h"
#include "base/error.h"
#include "os/input_file.h"
#include "os/output_file.h"
#include "os/program.h"
#include "sim/lab/faults.h"
#include "sim/lab/trace_bundle.h"

namespace frameowl::sim {
namespace {

namespace ios = devices::ios;
using Words = std::vector<std::string>;

constexpr Nanos kStartUp = kSecond;
constexpr Nanos kSaving = 400 * kMillisecond;
constexpr std::size_t kFrameThatIsOff = 60;

[[noreturn]] void refuse(const std::string& cause) {
  throw Error(Error::Kind::kUsage, cause, "`frameowl qualify` runs this tool, against `frameowl-sim lab`.");
}

const std::string& option(const Words& arguments, const std::string& name) {
  const auto found = std::ranges::find(arguments, name);
  if (arguments.end() - found < 2) refuse(name + " is missing");
  return *(found + 1);
}

class LabClient {
 public:
  explicit LabClient(const std::string& udid) : link_(open(udid)) {}

  RawValue ask(const char* type, RawValue request = RawValue::dictionary()) {
    request.add("Request", type);
    request.add("Pid", process_id());
    return link_.ask(request);
  }
  void sleep_until(Nanos time) { ask("Sleep", RawValue::dictionary({{"Until", time}})); }

 private:
  // Never the computer's own usbmuxd, which is where a missing address would lead.
  static ios::PlistService open(const std::string& udid) {
    const std::string address = environment_variable("USBMUXD_SOCKET_ADDRESS");
    if (address.empty()) refuse("USBMUXD_SOCKET_ADDRESS is not set");
    const ios::LinkOptions link{.usbmuxd = address, .wait_limit = {.timeout = 3600 * kSecond}};
    for (const ios::Attachment& phone : ios::Usbmux(link).list()) {
      if (udid.empty() || phone.udid == udid) return lab::open_simulator_link(link, phone);
    }
    refuse("there is no device " + udid);
  }

  ios::PlistService link_;
};

// Run and app stamp the same swap a few microseconds apart.
void add_surfaces(const RawValue::List& frames, Nanos start, const std::string& fault, TraceBundle& trace) {
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const bool is_off = i == kFrameThatIsOff && fault == lab_fault::kFrameOff;
    const Nanos apart = is_off ? 101 : static_cast<Nanos>(i * 7 % 20);
    const Nanos time = *frames[i].integer() - start + apart * kMicrosecond;
    trace.swaps.push_back(time);
    if (fault == lab_fault::kTwoDisplays && i % 2 == 0) trace.second_display_swaps.push_back(time);
  }
}

void record(const Words& arguments) {
  const std::string& output = option(arguments, "--output");
  const Nanos limit = parse_duration("--time-limit", option(arguments, "--time-limit"));
  if (!std::filesystem::exists(option(arguments, "--template"))) refuse("cannot find the template");
  if (std::ranges::count(arguments, "--all-processes") == 0) refuse("--all-processes is missing");
  LabClient lab(option(arguments, "--device"));
  const RawValue hello = lab.ask("Hello");
  const std::string& fault = hello["Fault"].text();
  const Nanos start = *hello["Now"].integer() + kStartUp;
  write_output(
      "-", fmt::format("SIMULATED xctrace. Starting recording. Time limit: {:.1f} s\n", to_seconds(limit)));
  lab.sleep_until(start);
  if (fault != lab_fault::kNoStartNotice)
    lab.ask("Post", RawValue::dictionary({{"Notice", option(arguments, "--notify-tracing-started")}}));

  const bool disconnects = fault == lab_fault::kDisconnect;
  const Nanos length = disconnects ? std::min(limit, 12 * kSecond) : limit;
  lab.sleep_until(start + length + kSaving);
  const RawValue display =
      lab.ask("Display", RawValue::dictionary({{"Start", start}, {"End", start + length}}));
  TraceBundle trace{.udid = option(arguments, "--device"),
                    .uptime_at_start = *display["Uptime"].integer() + start,
                    .duration = fault == lab_fault::kMetadataOnly ? 340 * kMillisecond : length,
                    .end_reason = disconnects ? "Device disconnected" : "Time limit reached"};
  if (fault != lab_fault::kMetadataOnly) add_surfaces(display["Frames"].items(), start, fault, trace);
  write_bundle(output, trace);
  write_output("-", disconnects ? "The device went away: kAMDNotConnectedError\n" : "Recording completed.\n");
}

// The bundle holds each export as it is printed.
void export_xml(const Words& arguments) {
  std::string name = "toc";
  if (std::ranges::count(arguments, "--toc") == 0) {
    const std::string& xpath = option(arguments, "--xpath");
    constexpr std::string_view kBefore = "[@schema=\"";
    const std::size_t at = xpath.rfind(kBefore);
    if (at == std::string::npos) refuse("only tables can be exported, by their schema");
    name = xpath.substr(at + kBefore.size(), xpath.rfind('"') - at - kBefore.size());
  }
  write_output("-", read_whole_file(option(arguments, "--input") + "/" + name + ".xml", 256 << 20));
}

}  // namespace

void run_xctrace(const Words& arguments) {
  if (!arguments.empty() && arguments[0] == "record") return record(arguments);
  if (!arguments.empty() && arguments[0] == "export") return export_xml(arguments);
  refuse("only record and export are simulated");
}

void run_notifyutil(const Words& arguments) {
  const std::string& notice = option(arguments, "-1");
  LabClient("").ask("Listen", RawValue::dictionary({{"Notice", notice}}));
  write_output("-", notice + '\n');
}

}  // namespace frameowl::sim
