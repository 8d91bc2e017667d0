#include <algorithm>
#include <iterator>
#include <ranges>

#include "analysis/findings/checks.h"
#include "analysis/findings/stretches.h"
#include "base/formulas/distribution.h"
#include "base/unit_text.h"

namespace frameowl::findings {
namespace {

constexpr Nanos kSlowCall = 8 * kMillisecond;
// A dequeueBuffer that finds a free buffer takes well under a millisecond.
constexpr Nanos kStarvedCall = 3 * kMillisecond;
constexpr std::size_t kStarvedCallsInARow = 10;

std::vector<Interval> longer_than(Nanos limit, const std::vector<Interval>& spans) {
  std::vector<Interval> longer;
  std::ranges::copy_if(spans, std::back_inserter(longer),
                       [&](Interval span) { return span.length() > limit; });
  return longer;
}

double p99_ms(const std::vector<Interval>& spans) {
  std::vector<double> lengths;
  lengths.reserve(spans.size());
  for (const Interval span : spans) lengths.push_back(to_ms(span.length()));
  return *Distribution(std::move(lengths)).percentile(99);
}

// Says nothing of an app whose frames cannot be judged.
Message effect_on_frames(const AppActivity& activity, const std::vector<Interval>& waits) {
  const auto harmful =
      std::ranges::count_if(waits, [&](Interval wait) { return activity.missed_during(wait) > 0; });
  if (harmful > 0) return say("{} of them fell in a late frame.", harmful);
  const bool judged = std::ranges::any_of(activity.app->frames,
                                          [](const Frame& one) { return one.verdict != Verdict::kUnknown; });
  return judged ? say("None of them fell in a late frame.") : "";
}

// One slow call is an incident, such as a window's first buffer, and no pattern.
void report_slow_calls(const Kind& kind, const Scope& scope, const AppActivity& activity,
                       const std::vector<Interval>& calls, Findings& found) {
  const std::vector<Interval> slow = longer_than(kSlowCall, calls);
  if (slow.size() < 2 || (slow.size() < 5 && slow.size() * 100 < calls.size())) return;
  const double p99 = p99_ms(calls);
  const Interval worst = longest_of(slow);
  found.push_back(kind.make({
      .observation =
          say_sentences({kind.observed(slow.size(), calls.size(), scope.process_label(activity.process()),
                                       p99, duration_text(worst.length())),
                         effect_on_frames(activity, slow)}),
      .process = activity.process(),
      .evidence = worst,
      .values = {{"slow_calls", slow.size()},
                 {"calls", calls.size()},
                 {"p99_ms", p99},
                 {"worst_ms", to_ms(worst.length())}},
  }));
}

// The longest row of calls that all had to wait.
std::span<const Interval> longest_starved_row(std::span<const Interval> calls) {
  std::span<const Interval> longest;
  std::size_t first = 0;
  for (std::size_t at = 0; at < calls.size(); ++at) {
    if (at > 0 && calls[at].start - calls[at - 1].end > 100 * kMillisecond) first = at;
    if (calls[at].length() < kStarvedCall) first = at + 1;
    if (at + 1 - first > longest.size()) longest = calls.subspan(first, at + 1 - first);
  }
  return longest;
}

void check_slow_buffer_calls(const Scope& scope, Findings& found) {
  for (const AppActivity& activity : scope.apps) {
    report_slow_calls(Kind("slow-dequeue"), scope, activity, activity.dequeues, found);
    report_slow_calls(Kind("slow-queue"), scope, activity, activity.queues, found);
  }
}
const Check kSlowBufferCalls(check_slow_buffer_calls);

void check_buffer_starvation(const Scope& scope, Findings& found) {
  for (const AppActivity& activity : scope.apps) {
    const std::span<const Interval> row = longest_starved_row(activity.dequeues);
    if (row.size() < kStarvedCallsInARow) continue;
    const Interval span = {row.front().start, row.back().end};
    const Kind kind("buffer-starvation");
    found.push_back(kind.make({
        .observation = kind.observed(duration_text(span.length()), scope.process_label(activity.process()),
                                     row.size(), duration_text(total_length(row))),
        .process = activity.process(),
        .evidence = span,
        .values = {{"calls", row.size()},
                   {"duration_ms", to_ms(span.length())},
                   {"waited_ms", to_ms(total_length(row))}},
    }));
  }
}
const Check kBufferStarvation(check_buffer_starvation);

// Android's own windows are stuffed in most traces, so only the app under test is looked at.
void check_buffer_stuffing(const Scope& scope, Findings& found) {
  for (const AppActivity& activity : scope.apps | std::views::take(1)) {
    std::size_t frames = 0;
    std::vector<Interval> stuffed;
    for (const Frame& frame : activity.app->frames) {
      if (!frame.span.overlaps(scope.window)) continue;
      ++frames;
      if (frame.verdict == Verdict::kStuffed) stuffed.push_back(frame.span);
    }
    if (stuffed.size() < 10 || stuffed.size() * 5 < frames) continue;
    const Kind kind("buffer-stuffing");
    found.push_back(kind.make({
        .observation = kind.observed(stuffed.size(), frames, scope.process_label(activity.process())),
        .process = activity.process(),
        .evidence = longest_of(stuffed),
        .values = {{"stuffed_frames", stuffed.size()}, {"frames", frames}},
    }));
  }
}
const Check kBufferStuffing(check_buffer_stuffing);

void check_fence_waits(const Scope& scope, Findings& found) {
  constexpr Nanos kLongWait = 17 * kMillisecond;
  for (const AppActivity& activity : scope.apps) {
    const Measured hz = activity.app->summary.refresh_hz;
    const Nanos limit = hz && *hz >= 1 ? static_cast<Nanos>(kSecond / *hz) : kLongWait;
    // Both kinds of wait are often for the same fence.
    const bool by_gpu =
        longer_than(limit, activity.gpu_waits).size() >= longer_than(limit, activity.fence_waits).size();
    const std::vector<Interval>& waits = by_gpu ? activity.gpu_waits : activity.fence_waits;
    const std::vector<Interval> slow = longer_than(limit, waits);
    if (slow.empty()) continue;
    const Interval worst = longest_of(slow);
    if ((slow.size() < 3 || slow.size() * 50 < waits.size()) && worst.length() < 100 * kMillisecond) continue;
    const double p99 = p99_ms(waits);
    const Kind kind("long-fence-wait");
    found.push_back(kind.make({
        .observation =
            say_sentences({kind.observed(slow.size(), waits.size(), kind.words(by_gpu ? "gpu" : "fence"),
                                         scope.process_label(activity.process()), duration_text(limit), p99,
                                         duration_text(worst.length())),
                           effect_on_frames(activity, slow)}),
        .process = activity.process(),
        .evidence = worst,
        .values = {{"long_waits", slow.size()},
                   {"waits", waits.size()},
                   {"p99_ms", p99},
                   {"worst_ms", to_ms(worst.length())}},
    }));
  }
}
const Check kFenceWaits(check_fence_waits);

}  // namespace
}  // namespace frameowl::findings
