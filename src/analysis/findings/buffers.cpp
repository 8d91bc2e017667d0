#include <fmt/core.h>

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
std::string effect_on_frames(const AppActivity& activity, const std::vector<Interval>& waits) {
  const auto harmful =
      std::ranges::count_if(waits, [&](Interval wait) { return activity.missed_during(wait) > 0; });
  if (harmful > 0) return fmt::format(" {} of them fell in a late frame.", harmful);
  const bool judged = std::ranges::any_of(activity.app->frames,
                                          [](const Frame& one) { return one.verdict != Verdict::kUnknown; });
  return judged ? " None of them fell in a late frame." : "";
}

// Fills in what was measured. One slow call is an incident, such as a window's first buffer, and no pattern.
void report_slow_calls(const Scope& scope, const AppActivity& activity, std::string_view call,
                       const std::vector<Interval>& calls, Finding finding, Findings& found) {
  const std::vector<Interval> slow = longer_than(kSlowCall, calls);
  if (slow.size() < 2 || (slow.size() < 5 && slow.size() * 100 < calls.size())) return;
  const double p99 = p99_ms(calls);
  const Interval worst = longest_of(slow);
  finding.observation = fmt::format("{} of {} {} calls in {} took over 8 ms: P99 {:.1f} ms, longest {}.{}",
                                    slow.size(), calls.size(), call, scope.process_label(activity.process()),
                                    p99, duration_text(worst.length()), effect_on_frames(activity, slow));
  finding.process = activity.process();
  finding.evidence = worst;
  finding.values = {{"slow_calls", slow.size()},
                    {"calls", calls.size()},
                    {"p99_ms", p99},
                    {"worst_ms", to_ms(worst.length())}};
  found.push_back(std::move(finding));
}

Finding slow_dequeue() {
  return {
      .id = "slow-dequeue",
      .candidates = {"The app draws ahead of the display, so all its buffers are queued or on the screen.",
                     "SurfaceFlinger or the display gave buffers back late.",
                     "New buffers were being allocated, as after a resize."},
      .next_check =
          "At the longest call, read the layer's count of queued buffers: a full queue means that the app is "
          "ahead.",
      .cannot_conclude = "That the app's drawing is slow: it was waiting for a buffer to draw into.",
      .remedy =
          "Release buffers sooner or deepen the BufferQueue. A game that runs ahead should pace itself with "
          "Android Frame Pacing.",
      .owner = Finding::Owner::kPlatform,
  };
}

Finding slow_queue() {
  return {
      .id = "slow-queue",
      .candidates = {"The GPU had not finished the frame before, which queueBuffer waits for.",
                     "The call to SurfaceFlinger, or the thread itself, waited for a CPU or a lock."},
      .next_check =
          "See whether the longest call holds a fence wait or a binder call, and record the GPU's frequency.",
      .cannot_conclude = "Which drawing was costly: that takes a GPU profiler.",
      .remedy = "Give the GPU less to do in a frame: less overdraw, cheaper shaders or a lower resolution.",
  };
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

}  // namespace

void check_slow_buffer_calls(const Scope& scope, Findings& found) {
  for (const AppActivity& activity : scope.apps) {
    report_slow_calls(scope, activity, "dequeueBuffer", activity.dequeues, slow_dequeue(), found);
    report_slow_calls(scope, activity, "queueBuffer", activity.queues, slow_queue(), found);
  }
}

void check_buffer_starvation(const Scope& scope, Findings& found) {
  for (const AppActivity& activity : scope.apps) {
    const std::span<const Interval> row = longest_starved_row(activity.dequeues);
    if (row.size() < kStarvedCallsInARow) continue;
    const Interval span = {row.front().start, row.back().end};
    found.push_back({
        .id = "buffer-starvation",
        .observation =
            fmt::format("For {}, {} had no free buffer: {} dequeueBuffer calls in a row waited, {} in all.",
                        duration_text(span.length()), scope.process_label(activity.process()), row.size(),
                        duration_text(total_length(row))),
        .candidates = {"The app submits frames as fast as it can, and the full queue is what paces it.",
                       "The consumer holds buffers too long, or the queue has too few."},
        .next_check = "Read the layer's count of queued buffers in that stretch: if it stays at 0 or 1, the "
                      "consumer is holding them.",
        .cannot_conclude =
            "That frames were lost: a full queue can show every frame, only later after the touch.",
        .remedy = "Start frames from Choreographer or Android Frame Pacing. If the queue is not full, "
                  "BufferQueue depth is the platform's to raise.",
        .process = activity.process(),
        .evidence = span,
        .values = {{"calls", row.size()},
                   {"duration_ms", to_ms(span.length())},
                   {"waited_ms", to_ms(total_length(row))}},
    });
  }
}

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
    found.push_back({
        .id = "buffer-stuffing",
        .observation = fmt::format("{} of {} frames of {} queued behind an earlier one, and were shown at "
                                   "least a refresh after they were due.",
                                   stuffed.size(), frames, scope.process_label(activity.process())),
        .candidates =
            {"One late frame left an extra buffer in the queue, which stays until the app stops drawing."},
        .next_check = "Look at the late frame just before each row of stuffed ones.",
        .cannot_conclude = "That motion looked uneven: stuffed frames come evenly, but answer touches later.",
        .remedy = "Fix the late frames that start each row.",
        .process = activity.process(),
        .evidence = longest_of(stuffed),
        .values = {{"stuffed_frames", stuffed.size()}, {"frames", frames}},
    });
  }
}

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
    found.push_back({
        .id = "long-fence-wait",
        .observation =
            fmt::format("{} of {} waits for {} in {} took over {}: P99 {:.1f} ms, longest {}.{}", slow.size(),
                        waits.size(), by_gpu ? "the GPU to finish a frame" : "a fence",
                        scope.process_label(activity.process()), duration_text(limit), p99,
                        duration_text(worst.length()), effect_on_frames(activity, slow)),
        .candidates = {"The frames ask too much of the GPU.",
                       "The GPU ran slowly, or was busy with another process.",
                       "The GPU could not start until the display had released the buffer."},
        .next_check = "Record power/gpu_frequency and the GPU's render stages, or profile a frame with "
                      "Android GPU Inspector.",
        .cannot_conclude =
            "That the GPU was working for all of that time: a fence also covers waiting for its turn.",
        .remedy = "Give the GPU less to do in a frame: less overdraw and blur, smaller textures or a lower "
                  "resolution.",
        .process = activity.process(),
        .evidence = worst,
        .values = {{"long_waits", slow.size()},
                   {"waits", waits.size()},
                   {"p99_ms", p99},
                   {"worst_ms", to_ms(worst.length())}},
    });
  }
}

}  // namespace frameowl::findings
