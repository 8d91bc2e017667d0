#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "base/units.h"
#include "model/counter.h"

namespace frameowl::findings {

// Finds the stretches that some spans cover at least nine tenths of, with no break longer than 20 ms.
class DenseStretches {
 public:
  explicit DenseStretches(Nanos shortest) : shortest_(shortest) {}

  // In order of their starts.
  void add(Interval span) {
    span.start = std::max(span.start, open_.end);
    if (span.empty()) return;
    const Nanos gap = span.start - open_.end;
    if (open_.empty() || gap > allowance_) {
      close();
      open_.start = span.start;
    } else {
      allowance_ -= gap;
    }
    open_.end = span.end;
    allowance_ = std::min(allowance_ + span.length() / 9, kLongestBreak);
  }

  std::vector<Interval> finish() {
    close();
    return std::move(found_);
  }

 private:
  static constexpr Nanos kLongestBreak = 20 * kMillisecond;

  void close() {
    if (open_.length() >= shortest_) found_.push_back(open_);
    allowance_ = 0;
  }

  Nanos shortest_;
  Interval open_;
  Nanos allowance_ = 0;
  std::vector<Interval> found_;
};

// Calls visit(span, value) for each value that the counter has in `within`. It has none before its first
// sample.
template <class Visit>
void for_each_level(const Counter& counter, Interval within, const Visit& visit) {
  const std::vector<CounterSample>& samples = counter.samples;
  auto sample = std::ranges::upper_bound(samples, within.start, {}, &CounterSample::time);
  if (sample != samples.begin()) --sample;
  for (; sample != samples.end() && sample->time < within.end; ++sample) {
    const Nanos end = sample + 1 == samples.end() ? within.end : (sample + 1)->time;
    if (const Interval span = Interval{sample->time, end}.clipped_to(within); !span.empty())
      visit(span, sample->value);
  }
}

inline Nanos total_length(std::span<const Interval> spans) {
  Nanos total = 0;
  for (const Interval span : spans) total = std::min(total + span.length(), kMaxTime);
  return total;
}

// `spans` must not be empty.
inline Interval longest_of(std::span<const Interval> spans) {
  return std::ranges::max(spans, {}, &Interval::length);
}

}  // namespace frameowl::findings
