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

std::size_t speed_class(const Span& span) { return span.cause == Cause::kUiWork ? 0 : 1; }

}  // namespace

Baseline::Baseline(const TraceView& view, std::span<const Frame> frames) : view_(view), speeds_(view) {
  const std::vector<const Frame*> sample = sample_on_time(frames);
  boost::unordered_flat_map<std::uint64_t, std::vector<Nanos>> by_place;
  std::vector<double> totals;
  std::array<double, 2> work = {};
  std::array<double, 2> running = {};
  for (const Frame* frame : sample) {
    const std::vector<Span> spans = walk_path(view, path_of_frame(view, *frame)).spans;
    for (const auto& [place, time] : times_by_place(spans)) by_place[place].push_back(time);
    totals.push_back(to_ms(frame->span.length()));
    for (const Span& span : spans) {
      const std::optional<double> speed = speed_of(span);
      work[speed_class(span)] += speed.value_or(0) * to_ms(span.weight);
      running[speed_class(span)] += speed ? to_ms(span.weight) : 0;
    }
  }
  for (auto& [place, times] : by_place) {
    times.resize(sample.size());  // A frame that was never there spent nothing there.
    std::ranges::sort(times);
    typical_[place] = times[(times.size() - 1) / 2];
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

std::optional<double> Baseline::speed_of(const Span& span) const {
  const bool is_own_work =
      (span.cause == Cause::kUiWork || span.cause == Cause::kRenderWork) && span.basis == Basis::kPlain;
  return is_own_work ? speeds_.speed(span.cpu, span.time) : std::nullopt;
}

// As the findings about frequency count it: to half or less.
bool Baseline::is_clocked_down(const Span& span) const {
  const std::optional<double> speed = speed_of(span);
  return speed && *speed * 2 <= speeds_.top_speed(span.cpu);
}

std::uint64_t Baseline::place_of(const Span& span) const {
  const bool has_place = span.slice != kNone && span.cause != Cause::kCpuContention;
  const StringId label =
      has_place ? view_.names[view_.trace.threads[span.thread].slices[span.slice]].label : 0;
  return std::uint64_t{label} << 8 | static_cast<std::uint64_t>(span.cause);
}

Baseline::Times Baseline::times_by_place(const std::vector<Span>& spans) const {
  Times times;
  for (const Span& span : spans) times[place_of(span)] += span.weight;
  return times;
}

void Baseline::split_off_slow_cpu(std::vector<Span>& spans, const Frame* frame) const {
  // Then its typical frame is no measure: that ran there too.
  const bool is_held =
      is_kept_on_little_cores_ && frame != nullptr && time_held_on_little_cores(view_, *frame);
  // Nor is it where a cap, or a governor that does not answer a full load, keeps the clock down.
  Nanos clocked_down = 0;
  for (const Span& span : spans) clocked_down += is_clocked_down(span) ? span.weight : 0;
  for (std::size_t i = 0, count = spans.size(); i < count; ++i) {
    double usual = typical_speed_[speed_class(spans[i])];
    if (clocked_down > 0 && is_clocked_down(spans[i])) {
      const std::optional<double> cap = speeds_.cap_khz(spans[i].cpu, spans[i].time.start);
      if (clocked_down >= kLongestRampUp || (cap && *cap * 2 <= view_.cores[spans[i].cpu].top_khz))
        usual = std::max(usual, speeds_.top_speed(spans[i].cpu));
    }
    if (is_held && spans[i].thread == frame->render->thread)
      usual = std::max(usual, speeds_.speed_of_bigger_core());
    const std::optional<double> speed = usual > 0 ? speed_of(spans[i]) : std::nullopt;
    if (!speed || *speed > usual * kSlowShareOfUsualSpeed) continue;
    Span slow = spans[i];
    slow.cause = Cause::kSlowCpu;
    slow.phase = UiPhase::kOther;
    slow.weight = static_cast<Nanos>(static_cast<double>(slow.weight) * (1 - *speed / usual));
    spans[i].weight -= slow.weight;
    spans.push_back(slow);
  }
}

void Baseline::subtract(std::vector<Span>& spans) const {
  if (typical_.empty()) return;
  const Times spent = times_by_place(spans);
  for (Span& span : spans) {
    const auto usual = typical_.find(place_of(span));
    if (usual == typical_.end() || span.weight == 0) continue;
    const double beyond =
        1 - static_cast<double>(usual->second) / static_cast<double>(spent.at(usual->first));
    span.weight = static_cast<Nanos>(static_cast<double>(span.weight) * std::max(0.0, beyond));
  }
}

}  // namespace frameowl
