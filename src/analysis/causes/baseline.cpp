#include "analysis/causes/baseline.h"

#include <algorithm>
#include <set>

#include "analysis/causes/critical_path.h"
#include "analysis/frames/latches.h"
#include "base/formulas/distribution.h"

namespace frameowl {
namespace {

constexpr std::size_t kSampleSize = 21;
// Governors move frequencies all the time. Only a clear drop is a cause.
constexpr double kSlowShareOfUsualSpeed = 0.7;
constexpr Nanos kLongestRampUp = 100 * kMillisecond;

std::vector<const Frame*> sample_on_time(std::span<const Frame> frames) {
  std::vector<const Frame*> on_time;
  for (const Frame& frame : frames) {
    if (frame.verdict == Verdict::kOnTime && !is_hidden_by_buffer(frame)) on_time.push_back(&frame);
  }
  std::vector<const Frame*> sample(std::min(kSampleSize, on_time.size()));
  for (std::size_t i = 0; i < sample.size(); ++i)
    sample[i] = on_time[(2 * i + 1) * on_time.size() / (2 * sample.size())];
  return sample;
}

bool is_own_work(const PathSpan& span) {
  return (span.cause == Cause::kUiWork || span.cause == Cause::kRenderWork) && span.basis == Basis::kPlain;
}

std::size_t speed_class(const PathSpan& span) { return span.cause == Cause::kUiWork ? 0 : 1; }

}  // namespace

Baseline::Baseline(const TraceView& view, std::span<const Frame> frames) : view_(view), speeds_(view) {
  const std::vector<const Frame*> sample = sample_on_time(frames);
  boost::unordered_flat_map<std::uint64_t, std::vector<Nanos>> by_place;
  std::vector<double> totals;
  std::array<double, 2> work = {};
  std::array<double, 2> running = {};
  for (const Frame* frame : sample) {
    const std::vector<PathSpan> spans = walk_path(view, path_of_frame(view, *frame)).spans;
    for (const auto& [place, time] : times_by_place(spans)) by_place[place].push_back(time);
    totals.push_back(to_ms(frame->span.length()));
    const std::vector<double> speeds = speeds_.speeds(spans, is_own_work);
    for (std::size_t i = 0; i < spans.size(); ++i) {
      work[speed_class(spans[i])] += speeds[i] * to_ms(spans[i].weight);
      running[speed_class(spans[i])] += speeds[i] > 0 ? to_ms(spans[i].weight) : 0;
    }
  }
  for (auto& [place, times] : by_place) {
    times.resize(sample.size());  // A frame that was never there spent nothing there.
    std::ranges::sort(times);
    if (const Nanos median = times[(times.size() - 1) / 2]; median > 0) typical_[place] = median;
  }
  for (std::size_t i = 0; i < work.size(); ++i) typical_speed_[i] = running[i] > 0 ? work[i] / running[i] : 0;
  std::set<Nanos> held;
  for (const Frame& frame : frames) {
    if (frame.missed() && time_held_on_little_cores(view, frame)) held.insert(frame.render->span.start);
  }
  is_kept_on_little_cores_ = held.size() >= kFewestFramesOnLittleCores;
  typical_frame_ms_ =
      sample.empty() ? Measured::missing("no-on-time-frame") : Distribution(std::move(totals)).median();
}

std::uint64_t Baseline::place_of(const PathSpan& span) const {
  const bool has_place = span.slice != kNone && span.cause != Cause::kCpuContention;
  const StringId label =
      has_place ? view_.names[view_.trace.threads[span.thread].slices[span.slice]].label : 0;
  return std::uint64_t{label} << 8 | static_cast<std::uint64_t>(span.cause);
}

Baseline::Times Baseline::times_by_place(const std::vector<PathSpan>& spans) const {
  Times times;
  for (const PathSpan& span : spans) times[place_of(span)] += span.weight;
  return times;
}

void Baseline::split_off_slow_cpu(std::vector<PathSpan>& spans, const Frame* frame) const {
  // Then its typical frame is no measure: that ran there too.
  const bool is_held =
      is_kept_on_little_cores_ && frame != nullptr && time_held_on_little_cores(view_, *frame);
  // Nor is it where a cap, or a governor that does not answer a full load, keeps the clock down.
  const std::vector<double> speeds = speeds_.speeds(spans, is_own_work);
  std::vector<double> top_speeds(view_.cores.size());
  for (std::size_t cpu = 0; cpu < top_speeds.size(); ++cpu) top_speeds[cpu] = speeds_.top_speed(cpu);
  // As the findings about frequency count it: to half or less.
  const auto is_clocked_down = [&](std::size_t i) {
    return speeds[i] > 0 && speeds[i] * 2 <= top_speeds[spans[i].cpu];
  };
  Nanos clocked_down = 0;
  for (std::size_t i = 0; i < speeds.size(); ++i) clocked_down += is_clocked_down(i) ? spans[i].weight : 0;
  for (std::size_t i = 0; i < speeds.size(); ++i) {
    if (speeds[i] == 0) continue;
    double usual = typical_speed_[speed_class(spans[i])];
    if (clocked_down > 0 && is_clocked_down(i)) {
      const std::optional<double> cap = speeds_.cap_khz(spans[i].cpu, spans[i].time.start);
      if (clocked_down >= kLongestRampUp || (cap && *cap * 2 <= view_.cores[spans[i].cpu].top_khz))
        usual = std::max(usual, top_speeds[spans[i].cpu]);
    }
    if (is_held && spans[i].thread == frame->render->thread)
      usual = std::max(usual, speeds_.speed_of_bigger_core());
    if (speeds[i] > usual * kSlowShareOfUsualSpeed) continue;
    PathSpan slow = spans[i];
    slow.cause = Cause::kSlowCpu;
    slow.phase = UiPhase::kOther;
    slow.weight = static_cast<Nanos>(static_cast<double>(slow.weight) * (1 - speeds[i] / usual));
    spans[i].weight -= slow.weight;
    spans.push_back(slow);
  }
}

void Baseline::subtract(std::vector<PathSpan>& spans) const {
  if (typical_.empty()) return;
  Times spent;
  std::vector<std::pair<PathSpan*, std::uint64_t>> in_typical_places;
  for (PathSpan& span : spans) {
    const std::uint64_t place = place_of(span);
    if (span.weight == 0 || !typical_.contains(place)) continue;
    spent[place] += span.weight;
    in_typical_places.emplace_back(&span, place);
  }
  for (const auto& [span, place] : in_typical_places) {
    const double beyond = 1 - static_cast<double>(typical_.at(place)) / static_cast<double>(spent.at(place));
    span->weight = static_cast<Nanos>(static_cast<double>(span->weight) * std::max(0.0, beyond));
  }
}

}  // namespace frameowl
