#include <algorithm>
#include <utility>

#include "base/formulas/pacing.h"
#include "import/kdebug/parts.h"
#include "model/live/screen.h"

namespace frameowl::kdebug {
namespace {

// The swap that reached the glass is preferred. Of an event with a begin and an end, one counts.
std::optional<std::uint32_t> id_of_swaps(const std::vector<Timed>& records) {
  for (const std::uint32_t event : {kSwapOnGlass, kSwapProgrammed}) {
    for (const Timed& timed : records) {
      if (timed.record->event() == event) return timed.record->id;
    }
  }
  return std::nullopt;
}

double cpu_percent_of_app(const Run& run, Interval stretch) {
  Nanos running = 0;
  for (const ThreadId id : run.processes[0].threads) {
    const std::span<const StateChange> states = run.threads[id].states_from(stretch.start);
    for (std::size_t i = 0; i < states.size() && states[i].start < stretch.end; ++i) {
      const Interval part =
          stretch.clipped_to({states[i].start, i + 1 < states.size() ? states[i + 1].start : kMaxTime});
      if (states[i].state == ThreadState::kRunning && !part.empty()) running += part.length();
    }
  }
  return 100 * to_seconds(running) / to_seconds(stretch.length());
}

class HitchFinder {
 public:
  HitchFinder(const Capture& capture, Run& run) : away_(capture.away), run_(run) {
    run.surfaces.push_back({.process = 0, .is_display = true});
  }

  void committed(Nanos time) { commit_ends_.push_back(time); }
  void break_off() { last_.reset(); }

  void add(const Screen::Frame& frame) {
    std::vector<Present>& presents = run_.surfaces[0].presents;
    if (!presents.empty() && frame.time <= presents.back().time) return;
    if (was_away({frame.time, frame.time + 1})) return break_off();
    const bool is_back = last_ && was_away({*last_, frame.time});
    if (is_back) break_off();
    Present& present = presents.emplace_back(Present{frame.time});
    if (last_ && !frame.ends_rest)
      present.frame_time = std::min(frame.time - *last_, frame.wait.value_or(kMaxTime));
    last_ = frame.time;
    const std::optional<Nanos> usual = judge_.last_frame_time();
    const bool is_jank = judge_.judge(present.frame_time.get()) >= JankClass::kSmallJank;
    // Where Core Animation does not say, as for a game, a frame was due at the pace of the one before.
    const Nanos due = frame.due.value_or(is_jank ? frame.time - *present.frame_time + *usual : frame.time);
    if (due < frame.time && !was_away({due, frame.time}))
      add_hitch({std::max(due, run_.span.start), frame.time}, frame.submitted);
  }

 private:
  bool was_away(Interval span) const {
    return std::ranges::any_of(away_, [&](Interval away) { return away.overlaps(span); });
  }

  void add_hitch(Interval late, std::optional<Nanos> submitted) {
    if (late.empty()) return;
    Delay& hitch = run_.delays.emplace_back(Delay{.process = 0, .span = late});
    if (!submitted) return;
    if (*submitted <= late.start) {
      hitch.gpu = {*submitted, late.end};
    } else if (const auto after = std::ranges::upper_bound(commit_ends_, *submitted);
               after != commit_ends_.begin() && *std::prev(after) <= late.start &&
               *std::prev(after) > late.start - kLongestPipeline) {
      hitch.render = {*std::prev(after), *submitted};
    }
  }

  static constexpr Nanos kLongestPipeline = 50 * kMillisecond;

  const std::vector<Interval>& away_;
  Run& run_;
  JankJudge judge_;
  std::optional<Nanos> last_;
  std::vector<Nanos> commit_ends_;
};

}  // namespace

void add_frames(const Capture& capture, const std::vector<Timed>& records, Run& run) {
  constexpr Nanos kWorkOfAFrame = 100 * kMillisecond;
  const std::optional<std::uint32_t> swap_id = id_of_swaps(records);
  Screen screen;
  HitchFinder finder(capture, run);
  const auto take_until = [&](Nanos horizon) {
    while (const std::optional<Screen::Frame> frame = screen.take(horizon)) finder.add(*frame);
  };
  Nanos last_swap = kMaxTime;
  for (const auto& [time, record] : records) {
    if (record->event() == kEventsLost) {
      take_until(kMaxTime);
      finder.break_off();
    } else if (record->id == swap_id) {
      const Interval before = {time - kWorkOfAFrame - kSecond, time - kWorkOfAFrame};
      if (std::exchange(last_swap, time) <= before.start)
        screen.add_cpu_use(before, cpu_percent_of_app(run, before));
      screen.add_swap(*record, capture.timebase);
      take_until(time);
    } else if (record->event() == kCommit && record->ends()) {
      finder.committed(time);
    } else if (record->id >> 24 == kCommit >> 24) {
      screen.add_evidence(*record, capture.timebase);
    }
  }
  take_until(kMaxTime);
  std::ranges::stable_sort(run.delays, {}, [](const Delay& delay) { return delay.span.start; });
}

}  // namespace frameowl::kdebug
