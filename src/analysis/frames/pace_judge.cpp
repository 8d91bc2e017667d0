#include "analysis/frames/pace_judge.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

namespace frameowl {
namespace {

constexpr std::size_t kPaceNeighbours = 61;

// A swap, and an engine's frame, were judged against the target from the start.
bool has_own_deadline(const Frame& frame) {
  return frame.source != FrameSource::kSwap && frame.source != FrameSource::kEngine;
}

void forgive(Frame& frame, const Pace& pace) {
  const Nanos room = pace.interval - pace.period;
  if (pace.period == 0 || room < pace.period / 10 || !frame.deadline) return;
  *frame.deadline += room;
  if (frame.verdict != Verdict::kLate || frame.span.end > *frame.deadline ||
      frame.frame_time.value_or(0) > pace.longest(frame.present.has_value()))
    return;
  frame.verdict = Verdict::kOnTime;
  frame.blame = Blame::kNobody;
  frame.passed_over = {};
}

void hold_back(Frame& frame, const Pace& pace) {
  frame.verdict = Verdict::kLate;
  frame.is_held_back = true;
  frame.blame = pace.period > pace.interval ? Blame::kNobody : Blame::kApp;
  frame.passed_over = {};
}

void hold_series_to_target(std::span<Frame* const> series, double target_fps,
                           const std::function<Nanos(const Frame&)>& period) {
  PaceJudge judge(
      {target_fps}, series.size(), [&](std::size_t at) { return series[at]->frame_time.value_or(0); },
      [&](std::size_t at) { return period(*series[at]); });
  bool follows_miss = false;
  for (std::size_t at = 0; at < series.size(); ++at) {
    Frame& frame = *series[at];
    if (frame.verdict == Verdict::kUnknown) continue;
    const Nanos time = frame.frame_time.value_or(0);
    const Pace& pace = frame.pace = judge.at(at, time, frame.present.has_value());
    if (has_own_deadline(frame)) forgive(frame, pace);
    if (pace.is_out_of_reach() && time > pace.longest(frame.present.has_value())) {
      // A slow swap is late by itself, unless it kept up with a display that is slower than the target.
      const bool is_displays_fault = pace.period > pace.interval && time < pace.period * 3 / 2;
      const bool was_in_time = !frame.missed() && !follows_miss;
      if (frame.source == FrameSource::kSwap && !frame.follows_rest ? is_displays_fault : was_in_time)
        hold_back(frame, pace);
    }
    follows_miss = frame.missed() && !frame.is_held_back;
  }
}

}  // namespace

void PaceJudge::start_block(std::size_t index, bool shown) {
  has_block_ = true;
  block_start_ = index / block_ * block_;
  of_block_ = around(std::min(block_start_ + block_ / 2, count_ - 1));
  longest_ = of_block_ ? of_block_.longest(shown) : kMaxTime;
}

Pace PaceJudge::around(std::size_t index) {
  const std::size_t count = std::min(kPaceNeighbours, count_);
  const std::size_t first = std::min(index - std::min(index, count / 2), count_ - count);
  nearby_.clear();
  for (std::size_t at = first; at < first + count; ++at) {
    // Sums of a damaged file's times must not overflow.
    if (const Nanos time = frame_time_(at); time > 0) nearby_.push_back(std::min(time, kMaxTime / 8));
  }
  return pace_of(nearby_, period_(index), rules_);
}

Pace typical_pace(std::vector<Pace> paces) {
  if (paces.empty()) return {};
  const auto middle = paces.begin() + static_cast<std::ptrdiff_t>(paces.size() / 2);
  std::nth_element(paces.begin(), middle, paces.end(), [](const Pace& one, const Pace& other) {
    return std::tie(one.interval, one.kept, one.period, one.basis, one.is_steady) <
           std::tie(other.interval, other.kept, other.period, other.basis, other.is_steady);
  });
  return *middle;
}

Pace typical_pace(std::span<const Frame> frames, const Measured& refresh_hz) {
  constexpr std::size_t kSampled = 256;
  const Pace of_display =
      pace_of({}, refresh_hz ? std::llround(kSecond / *refresh_hz) : 0, {.follows_display = true});
  std::vector<Pace> paces;
  for (std::size_t at = 0; at < frames.size(); at += (1 + frames.size() / kSampled) | 1U) {
    const Pace& pace = frames[at].pace ? frames[at].pace : of_display;
    if (pace && frames[at].verdict != Verdict::kUnknown) paces.push_back(pace);
  }
  return typical_pace(std::move(paces));
}

void hold_to_target(std::span<Frame* const> frames, double target_fps,
                    const std::function<Nanos(const Frame&)>& period) {
  std::map<std::tuple<FrameSource, StringId, std::uint32_t>, std::vector<Frame*>> all_series;
  for (Frame* const frame : frames)
    all_series[{frame->source, frame->surface > 0 ? 0 : frame->layer, frame->surface}].push_back(frame);
  for (const auto& [key, series] : all_series) hold_series_to_target(series, target_fps, period);
}

}  // namespace frameowl
