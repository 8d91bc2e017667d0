#include "app/lab/tracer.h"

#include <fmt/core.h>

#include "app/lab/trace_checks.h"
#include "os/process_list.h"

namespace frameowl::lab {
namespace {

constexpr Nanos kNoticePoll = 50 * kMillisecond;
// A notice that is posted before the listener has registered is lost.
constexpr Nanos kListenerLead = 200 * kMillisecond;
constexpr Nanos kToolPoll = 10 * kMillisecond;
constexpr Nanos kTimeToSave = 30 * kSecond;

// xctrace adds and removes files meanwhile.
std::int64_t bytes_below(const std::filesystem::path& folder) {
  std::int64_t bytes = 0;
  std::error_code failure;
  for (std::filesystem::recursive_directory_iterator entry(folder, failure), end; !failure && entry != end;
       entry.increment(failure)) {
    std::error_code no_size;
    const std::uintmax_t size = entry->file_size(no_size);
    bytes += no_size ? 0 : static_cast<std::int64_t>(size);
  }
  return bytes;
}

// It holds the phone's id and name in forms that only Instruments knows, so it stays out of the evidence.
std::string new_bundle_path(const Evidence& evidence) {
  const std::filesystem::path folder =
      evidence.folder().parent_path().parent_path() / "bundles" / evidence.folder().filename();
  std::filesystem::create_directories(folder);
  return (folder / "display.trace").string();
}

}  // namespace

std::int64_t Tracer::output_bytes() const {
  return bytes_below(attempt_.evidence.path("trace")) +
         bytes_below(std::filesystem::path(bundle_).parent_path());
}

Tracer::Tracer(Station& station, const Attempt& attempt, double seconds)
    : station_(station), attempt_(attempt), bundle_(new_bundle_path(attempt.evidence)) {
  const Evidence& evidence = attempt.evidence;
  const std::string notice = "dev.frameowl.tracing." + new_nonce();
  const File notice_log = evidence.create("trace/notice.log");
  const auto listener = station.start({"notifyutil", "-1", notice}, notice_log.number(), notice_log.number());
  station.sleep(kListenerLead);

  const std::vector<std::string> command = {"xctrace",
                                            "record",
                                            "--template",
                                            evidence.path(kTemplateFile),
                                            "--device",
                                            station.phone().udid,
                                            "--all-processes",
                                            "--time-limit",
                                            fmt::format("{}ms", std::llround(seconds * 1000)),
                                            "--notify-tracing-started",
                                            notice,
                                            "--no-prompt",
                                            "--output",
                                            bundle_};
  const File log = evidence.create("trace/record.log");
  const Nanos spawned = station.now();
  xctrace_ = station.start(command, log.number(), log.number());
  const Nanos overdue = spawned + from_seconds(attempt.plan.notice_seconds);
  while (!listener->poll() && !xctrace_->poll() && station.now() < overdue) station.sleep(kNoticePoll);
  noticed_ = listener->poll() == 0;
  began_ = noticed_ ? station.now() : spawned;
  evidence.save("trace/start.json",
                RawValue::dictionary({{"command", RawValue::array({command.begin(), command.end()})},
                                      {"seconds", seconds},
                                      {"spawned_ns", spawned},
                                      {"notice_ns", noticed_ ? RawValue(began_) : RawValue()}}));
}

// On SIGINT xctrace saves what it has, and lets go of the phone.
void Tracer::interrupt() {
  xctrace_->stop(Stop::kInterrupt);
  for (const Deadline limit(kTimeToSave, nullptr); !xctrace_->poll() && !limit.passed();)
    Deadline(kToolPoll, nullptr).sleep();
  xctrace_->stop(Stop::kKill);
}

std::string Tracer::watch(RawValue& samples) {
  const LabPlan& plan = attempt_.plan;
  for (; !xctrace_->poll(); station_.sleep(from_seconds(plan.sample_seconds))) {
    if (station_.now() - began_ > from_seconds(plan.watch_seconds)) continue;
    const std::int64_t rss = tree_rss_bytes(host_processes(), xctrace_->pid());
    const std::int64_t output = output_bytes();
    samples.push(
        RawValue::dictionary({{"host_ns", station_.now()}, {"rss_bytes", rss}, {"output_bytes", output}}));
    if (static_cast<double>(rss) >= plan.max_rss_mib * kMib) return "memory";
    if (static_cast<double>(output) >= plan.max_output_mib * kMib) return "output";
  }
  return "";
}

void Tracer::finish() {
  const Evidence& evidence = attempt_.evidence;
  RawValue samples = RawValue::array();
  const std::string cap = watch(samples);
  interrupt();
  evidence.save("trace/end.json", RawValue::dictionary({{"exit_code", xctrace_->wait()},
                                                        {"ended_ns", station_.now()},
                                                        {"cap", cap},
                                                        {"output_bytes", output_bytes()},
                                                        {"samples", samples}}));
  RawValue exports = RawValue::dictionary({{"toc", export_xml("toc", {"--toc"})}});
  for (const char* schema : kTraceTables) {
    const std::string xpath = fmt::format(R"(/trace-toc/run[@number="1"]/data/table[@schema="{}"])", schema);
    exports.add(schema, export_xml(schema, {"--xpath", xpath}));
  }
  evidence.save("trace/exports.json", exports);
}

// Returns what went wrong, or an empty text.
RawValue Tracer::export_xml(const std::string& name, const std::vector<std::string>& choice) {
  const Evidence& evidence = attempt_.evidence;
  const File output = evidence.create("trace/" + name + ".xml");
  const File log = evidence.create("trace/" + name + ".log");
  std::vector<std::string> command = {"xctrace", "export", "--input", bundle_};
  command.insert(command.end(), choice.begin(), choice.end());
  const auto tool = station_.start(command, output.number(), log.number());
  const WaitLimit& wait_limit = station_.link().wait_limit;
  for (const Deadline limit = wait_limit.within(from_seconds(attempt_.plan.export_seconds));;
       wait_limit.within(kToolPoll).sleep()) {
    const std::optional<int> code = tool->poll();
    const std::uintmax_t size = std::filesystem::file_size(evidence.path("trace/" + name + ".xml"));
    if (static_cast<double>(size) > attempt_.plan.export_mib * kMib) return say("it is too large").english();
    if (code) return *code == 0 ? "" : say("xctrace exited with {}", *code).english();
    if (limit.passed()) return say("it took too long").english();
  }
}

}  // namespace frameowl::lab
