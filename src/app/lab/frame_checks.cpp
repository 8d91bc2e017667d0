#include "app/lab/frame_checks.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "app/lab/fixture_checks.h"
#include "base/formulas/frame_metrics.h"
#include "fixture/logic/figures.h"

namespace frameowl::lab {
namespace {

constexpr std::string_view kFramePrefix = "ios.frame.";
// Half a refresh at 120 Hz. Times that lie further apart are of different frames.
constexpr Nanos kSameFrame = 4 * kMillisecond;

std::vector<Nanos> display_times(const xctrace::Export& trace) {
  std::set<std::string> displays;
  for (const xctrace::DisplayedSurface& surface : trace.surfaces) displays.insert(surface.display);
  if (displays.empty())
    give_up("no-frames", say("the trace has no frames. Check that the template has Display."));
  if (displays.size() > 1)
    give_up("two-displays", say("the trace has frames of {} displays", displays.size()));
  const std::vector<xctrace::TimeBase>& bases = trace.time_bases;
  if (bases.empty() || std::ranges::count(bases, bases[0]) != std::ssize(bases))
    give_up("no-clock",
            say("the trace does not say, or says in two ways, where it begins on the phone's clock"));
  std::vector<Nanos> times;
  times.reserve(trace.surfaces.size());
  for (const xctrace::DisplayedSurface& surface : trace.surfaces)
    times.push_back(bases[0].to_uptime(surface.shown.start));
  return times;
}

std::vector<Nanos> times_within(const std::vector<Nanos>& times, Interval window) {
  return {std::ranges::lower_bound(times, window.start), std::ranges::lower_bound(times, window.end)};
}

void check_continuous(const xctrace::Export& trace, Interval window, Nanos tolerance) {
  const Nanos epoch = trace.time_bases[0].to_uptime(0);
  for (std::size_t i = 1; i < trace.surfaces.size(); ++i) {
    const Interval last = trace.surfaces[i - 1].shown;
    const Nanos next = trace.surfaces[i].shown.start;
    if (window.contains(epoch + last.start) && window.contains(epoch + next) &&
        std::abs(next - last.end) > tolerance)
      give_up("display-not-continuous", say("the trace has a hole at {:.3f} s", to_seconds(last.end)));
  }
}

bool is_close(double value, double other, const LabPlan& plan) {
  return std::abs(value - other) <= std::abs(other) * plan.formula_percent / 100;
}

}  // namespace

std::string figure_name(std::string_view metric) {
  static const std::map<std::string, double> known = fixture::figures_of({1, 2, 3, 4, 5});
  const std::string name(metric.starts_with(kFramePrefix) ? metric.substr(kFramePrefix.size()) : "");
  return known.contains(name) ? name : "";
}

std::map<std::string, double> frameowl_formulas(std::span<const Nanos> frames) {
  PacingMeter meter;
  for (std::size_t next = 1; next < frames.size(); ++next) {
    if (frames[next] > frames[next - 1]) meter.add(frames[next] - frames[next - 1]);
  }
  std::map<std::string, double> values;
  for (const auto& [name, value] : frame_metrics(frames.size(), std::move(meter).result(1))) {
    if (value) values[fmt::format("{}{}", kFramePrefix, name)] = *value;
  }
  return values;
}

PairedFrames pair_frames(const xctrace::Export& trace, const std::vector<Nanos>& presented,
                         const LabPlan& plan) {
  const std::vector<Nanos> display = display_times(trace);
  const Interval both =
      Interval{display.front(), display.back()}.clipped_to({presented.front(), presented.back()});
  if (both.length() < from_seconds(plan.min_paired_seconds)) {
    give_up("too-little-overlap", say("the trace covers {:.1f} s of the workload, and {:g} are needed",
                                      to_seconds(both.length()), plan.min_paired_seconds));
  }
  const Interval window{both.start - kSameFrame, both.end + kSameFrame};
  const Nanos tolerance = std::llround(plan.tolerance_us * kMicrosecond);
  check_continuous(trace, window, tolerance);

  PairedFrames paired{times_within(display, window), times_within(presented, window)};
  const auto [ours, theirs] = std::ranges::mismatch(
      paired.presented, paired.display, [](Nanos a, Nanos b) { return std::abs(a - b) <= kSameFrame; });
  if (ours != paired.presented.end() || theirs != paired.display.end()) {
    reject("frames-not-one-to-one",
           say("the display has {} frames and the app {}; they part at frame {}", paired.display.size(),
               paired.presented.size(), ours - paired.presented.begin() + 1));
  }
  for (std::size_t i = 0; i < paired.display.size(); ++i) {
    const Nanos distance = std::abs(paired.display[i] - paired.presented[i]);
    paired.largest_distance = std::max(paired.largest_distance, distance);
    if (distance <= tolerance) continue;
    reject("frame-off", say("frame {} is {:g} µs from its Display frame; the limit is {:g}", i + 1,
                            to_ms(distance) * 1000, plan.tolerance_us));
  }
  return paired;
}

void check_frames(Attempt& attempt, const xctrace::Export& trace, const Formulas& formulas) {
  const std::vector<Nanos> presented = presented_times(attempt, "");
  const PairedFrames paired = pair_frames(trace, presented, attempt.plan);
  attempt.figures.push_back({"paired_frames", static_cast<double>(paired.display.size())});
  attempt.figures.push_back({"largest_distance_us", to_ms(paired.largest_distance) * 1000});
  const auto on_display = formulas(paired.display);
  const auto on_paired = formulas(paired.presented);
  const auto on_all = formulas(presented);
  const RawValue summary = run_file(attempt, "", "summary.json");
  for (const RawValue& key : attempt.facts["metrics"].keys()) {
    const std::string& id = key.text();
    if (!on_display.contains(id) || !on_paired.contains(id) || !on_all.contains(id))
      reject("metric-wrong", say("{} has no value on these frames", id));
    attempt.figures.push_back({id + "/display", on_display.at(id)});
    attempt.figures.push_back({id + "/app", on_paired.at(id)});
    if (!is_close(on_paired.at(id), on_display.at(id), attempt.plan)) {
      reject("metric-wrong", say("{} is {:.6g} on the app's frames, but {:.6g} on Display's", id,
                                 on_paired.at(id), on_display.at(id)));
    }
    if (const double own = real(summary["figures"][figure_name(id)]);
        !is_close(on_all.at(id), own, attempt.plan)) {
      reject("metric-wrong", say("{} is {:.6g} on the app's frames, but {:.6g} by the app's own formula", id,
                                 on_all.at(id), own));
    }
  }
}

}  // namespace frameowl::lab
