// PerfDog's report as JSON: a row for each second, with the times of the frames that were shown in it.
#include <array>
#include <boost/algorithm/string/predicate.hpp>
#include <cmath>
#include <utility>

#include "import/formats.h"
#include "import/tools/figures.h"
#include "import/tools/json_file.h"
#include "import/trace_coverage.h"

namespace frameowl::tools {
namespace {

constexpr double kLongestReportMs = 30.0 * 24 * 3600 * 1000;
// Rows come each second, and their frames lag behind them a little.
constexpr Nanos kLongestRowLag = 2 * kSecond;

Error bad_perfdog(const Message& why) {
  return {Error::Kind::kInput, say("is not a whole report of PerfDog: {}", why),
          say("Export the case from PerfDog again, as JSON.")};
}

Nanos time_in_report(const Json& value) {
  const std::optional<double> ms = number_of(value);
  if (!ms || *ms < 0 || *ms > kLongestReportMs) throw bad_perfdog(say("a time is missing or impossible"));
  return std::llround(*ms * kMillisecond);
}

bool is_deleted(const Json& row) { return member(row, "IsDelete") == true; }

// Frames have only their lengths, so they are laid end to end for as long as that keeps up with the rows.
class FrameChain {
 public:
  void add_row(const Json& row) {
    const Nanos time = time_in_report(member(row, "TimeStamp"));
    if (time < end) throw bad_perfdog(say("its rows are out of order"));
    const Nanos before = std::exchange(end, time);
    if (is_deleted(row)) return deleted.push_back({before, time});
    const Json& lengths = member(member(row, "FrameDetails"), "FrameTimes");
    if (!lengths.is_array() || lengths.empty()) return;
    Nanos sum = 0;
    for (const Json& length : lengths) sum = std::min(sum + time_in_report(length), kMaxTime / 2);
    if (shown_ + sum > time + kLongestRowLag + time / 100)
      throw bad_perfdog(say("its frames outlast its rows"));
    const bool follows_deleted = !deleted.empty() && deleted.back().end > shown_;
    if (time - sum > shown_ + (follows_deleted ? 0 : kLongestRowLag)) {
      unseen.push_back({shown_, time - sum});
      shown_ = time - sum;
      // So that no frame is judged against those before the gap.
      starts_anew_ = true;
    }
    for (const Json& length : lengths) add_frame(time_in_report(length));
  }

  // A frame's time is written only when the next one comes, so a freeze at the end has none.
  void finish() {
    if (!presents.empty() && end - shown_ > kLongestRowLag) unseen.push_back({shown_, end});
    end = std::max(end, shown_);
  }

  std::vector<Present> presents;
  std::vector<Interval> unseen;
  std::vector<Interval> deleted;
  Nanos end = 0;

 private:
  void add_frame(Nanos length) {
    if (length == 0) return;
    if (std::exchange(starts_anew_, false)) presents.push_back({shown_});
    shown_ += length;
    presents.push_back({shown_, length});
  }

  Nanos shown_ = 0;
  bool starts_anew_ = false;
};

void add_perfdog_figures(const Json& report, Run& run) {
  Average fps;
  Average jank;
  Average big_jank;
  Average app_cpu;
  Average total_cpu;
  Average memory;
  for (const Json& row : member(report, "DataList")) {
    if (is_deleted(row)) continue;
    const Json& frames = member(row, row.contains("IosFps") ? "IosFps" : "AndroidFps");
    fps.add(number_of(member(frames, "fps")));
    jank.add(number_of(member(frames, "Jank")));
    big_jank.add(number_of(member(member(row, "BigJank"), "BigJank")));
    app_cpu.add(number_of(member(member(row, "CpuUsage"), "AppUsage")));
    total_cpu.add(number_of(member(member(row, "CpuUsage"), "TotalUsage")));
    memory.add(number_of(member(member(row, "AndroidMemoryUsage"), "Memory")));
  }
  const auto add = [&](const char* name, const char* in_summary, std::optional<double> of_rows) {
    const std::optional<double> stated = number_of(member(member(report, "Summary"), in_summary));
    add_figure(run, name, stated ? stated : of_rows);
  };
  add("perfdog_fps", "fps_avg", fps.mean());
  add_figure(run, "perfdog_jank", jank.total());
  add_figure(run, "perfdog_big_jank", big_jank.total());
  add("perfdog_stutter_percent", "stutter", {});
  add("perfdog_app_cpu_percent", "cpu_app_avg", app_cpu.mean());
  add("perfdog_total_cpu_percent", "cpu_avg", total_cpu.mean());
  add("perfdog_memory_mb", "mem_use_avg", memory.mean());
}

void remark_on_labels(const Json& labels, Capture& capture) {
  constexpr std::size_t kMostLabels = 20;
  if (!labels.is_array() || labels.size() < 2) return;
  std::vector<Message> parts;
  for (const Json& label : labels) {
    if (parts.size() == kMostLabels) break;
    parts.push_back(say("\"{}\" from {:.1f} s to {:.1f} s", text_of(member(label, "Text")),
                        to_seconds(time_in_report(member(label, "StartTime"))),
                        to_seconds(time_in_report(member(label, "EndTime")))));
  }
  capture.remarks.push_back(say("PerfDog's labels, for --from and --to: {}.", say_joined(parts)));
}

Run read_perfdog(ByteSource& source, unsigned) {
  const Json root = read_json(source, bad_perfdog);
  const Json& report = root.contains("data") ? member(root, "data") : root;
  const Json& rows = member(report, "DataList");
  if (!rows.is_array() || rows.empty()) throw bad_perfdog(say("it has no rows"));
  FrameChain chain;
  for (const Json& row : rows) chain.add_row(row);
  chain.finish();

  Run run;
  run.span = {0, chain.end};
  run.processes.push_back({.name = run.strings.intern(text_of(member(report, "AppPackageName")))});
  add_perfdog_figures(report, run);
  if (run.tallies.empty() && chain.presents.empty()) throw bad_perfdog(say("it has no rows"));
  const std::string system = text_of(member(report, "OSType"));
  if (!chain.presents.empty()) {
    run.surfaces.push_back(
        {.process = 0, .is_display = boost::iequals(system, "ios"), .presents = std::move(chain.presents)});
  }
  Capture& capture = run.capture;
  capture.format = "perfdog";
  if (const std::string model = text_of(member(report, "DeviceModel")); !model.empty())
    capture.fingerprint = model + ", " + system + " " + text_of(member(report, "OSVersion"));
  if (const std::string version = text_of(member(report, "AppVersion")); !version.empty())
    capture.tags["build"] = version;
  remark_on_labels(member(report, "LabelList"), capture);
  observe_rows(run, {Source::kFrames});
  Observed& frames = run.observed[Source::kFrames];
  const auto holds_deleted = [&](Interval gap) {
    return std::ranges::any_of(chain.deleted, [&](Interval row) { return row.overlaps(gap); });
  };
  for (const Interval gap : chain.unseen)
    holds_deleted(gap) ? frames.excuse(gap) : frames.lose(gap, "unobserved");
  return run;
}

}  // namespace
}  // namespace frameowl::tools

namespace frameowl {
extern const FormatReader kPerfDogReader = {
    .is_text = true,
    .recognises = [](std::string_view head) { return tools::is_json_with(head, "\"AppPackageName\""); },
    .read = tools::read_perfdog};
}  // namespace frameowl
