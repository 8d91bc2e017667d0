#include <fmt/format.h>

#include "app/phones/android_phones.h"
#include "app/phones/checklist.h"
#include "base/text.h"
#include "devices/android/adb/faults.h"
#include "devices/android/adb/shell.h"
#include "import/dumpsys/kernel_files.h"
#include "model/raw_json.h"

namespace frameowl::phones {
namespace {

namespace android = devices::android;

const Fault kSourceMissing{"source-missing",
                           say("Its metrics will be missing on this phone. The others still work.")};

// A source is there if its command prints anything.
struct Probe {
  Message name;
  std::string command;
  Message found;
  int first_sdk = 0;
};

std::vector<Probe> probes() {
  return {
      {say("frames"),
       "dumpsys SurfaceFlinger --list | grep -c . | grep -v '^0' || dumpsys SurfaceFlinger --frametimeline "
       "-all | grep -m 1 '^Display Frame'",
       say("SurfaceFlinger tells of its frames")},
      {"CPU", "grep '^cpu ' /proc/stat", say("/proc/stat can be read")},
      {say("CPU frequency"), "cat /sys/devices/system/cpu/cpu0/cpufreq/scaling_cur_freq",
       say("cpufreq can be read")},
      {say("memory"), "grep MemTotal /proc/meminfo", say("/proc/meminfo can be read")},
      {"GPU", fmt::format("cat {}", fmt::join(dumpsys::kGpuLoadFiles, " ")),
       say("its driver tells its load")},
      {say("battery"), "dumpsys battery | grep level", say("the battery service answers")},
      {say("temperature"), "dumpsys thermalservice | grep 'Thermal Status'",
       say("the thermal service answers"), 29},
      {say("screenshots"), "which screencap", say("screencap is there")},
      {say("tracing"), "which perfetto", say("perfetto is there"), 29},
  };
}

// The capture keeps what was asked and how it went. Output is left out, as it names the user's apps.
Message run_probe(android::Shell& shell, const Probe& probe, int sdk, std::string& capture) {
  if (sdk < probe.first_sdk) throw LinkError(kSourceMissing, say("it needs Android 10 or later"));
  const android::Output output = shell.run(probe.command);
  const std::vector<std::string_view> errors = lines_of(output.err);
  const std::string error(errors.empty() ? "" : errors[0]);
  capture += to_json(RawValue::dictionary({{"command", probe.command},
                                           {"status", output.status},
                                           {"bytes", static_cast<std::int64_t>(output.out.size())},
                                           {"error", error}})) +
             "\n";
  if (!output.out.empty()) return probe.found;
  const Message cause = say("the phone does not tell it");
  throw LinkError(kSourceMissing, error.empty() ? cause : say("{} ({})", cause, error));
}

void check_phone(const android::Phone& phone, Checklist& list, android::PhoneFacts& facts,
                 std::string& capture) {
  list.run("Android", [&] {
    facts = android::read_facts(phone);
    return say("{}, API level {}", facts.os, facts.sdk);
  });
  std::optional<android::Shell> shell;
  list.run("shell", [&] {
    const Nanos start = steady_now();
    if (shell.emplace(phone).run("echo ready").out != "ready\n")
      devices::bad_data(say("a wrong answer to echo"));
    return say("answers in {:.0f} ms", to_ms(steady_now() - start));
  });
  list.begin_optional();
  for (const Probe& probe : probes()) {
    list.run(probe.name, [&] { return run_probe(*shell, probe, facts.sdk, capture); });
  }
}

}  // namespace

Diagnosis AndroidPhones::diagnose(const std::string& id, const DoctorOptions& options) const {
  Checklist list(kSourceMissing, options);
  std::vector<android::Attachment> found;
  std::optional<android::Attachment> attachment;
  list.run("adb", [&] {
    found = android::list_phones(adb_);
    return say("its server runs at {}", adb_.server);
  });
  list.run(say("Android cable"), [&] {
    attachment = android::choose_attachment(found, id);
    return attachment->wifi ? say("none; adb reaches the phone over the network") : say("adb sees the phone");
  });
  list.run(say("USB debugging"), [&] {
    android::require_ready(*attachment);
    return say("allowed");
  });
  android::PhoneFacts facts;
  std::string capture;
  check_phone(phone(id), list, facts, capture);

  Diagnosis diagnosis{.checks = list.checks()};
  if (attachment) diagnosis.phone = summarize(*attachment, facts);
  if (list.broken()) {
    const Check& last = list.checks().back();
    if (attachment) diagnosis.phone->problem = last.problem;
    capture +=
        to_json(RawValue::dictionary({{"check", last.name.english()}, {"error", last.problem->id}})) + "\n";
  }
  if (options.capture) diagnosis.capture = capture;
  return diagnosis;
}

}  // namespace frameowl::phones
