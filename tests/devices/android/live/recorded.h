#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "live/deriver.h"
#include "tests/live/ticks.h"

namespace frameowl::test {

// The ticks that the Android engine makes of the events that it is fed, from time 0.
class Recorded {
 public:
  explicit Recorded(const std::string& app, const std::vector<std::string>& globs = {"*"})
      : plan(metrics::make_plan("android", app, globs)), deriver_(metrics::make_deriver(plan)) {}

  void feed(const RawEvent& event) {
    publish_until(event.arrival - 1);
    deriver_->feed(event);
    events.push_back(event);
  }
  void publish_until(Nanos time) {
    for (; next_tick_ <= time; next_tick_ += kTickPeriod) ticks.push_back(deriver_->publish(next_tick_));
  }
  void close() { ticks.push_back(deriver_->close(next_tick_)); }

  // At the tick of that second: the number, or the reason why there is none. Ids come without "android.".
  std::string at(int second, const std::string& series) const {
    return metrics::column({ticks.at(second - 1)}, "android." + series)[0];
  }
  std::vector<double> values(const std::string& series) const {
    std::vector<double> found;
    for (const Tick& tick : ticks) {
      const Sample* sample = metrics::find_sample(tick, "android." + series);
      if (sample != nullptr && sample->value) found.push_back(*sample->value);
    }
    return found;
  }
  double sum(const std::string& series) const {
    double total = 0;
    for (const double value : values(series)) total += value;
    return total;
  }
  // NaN if it never had a value.
  double mean(const std::string& series) const {
    return sum(series) / static_cast<double>(values(series).size());
  }
  // As "kind: text".
  std::vector<std::string> marks() const {
    std::vector<std::string> found;
    for (const Tick& tick : ticks) {
      for (const Mark& mark : tick.marks) {
        if (!mark.is_data()) found.push_back(mark.kind + ": " + mark.text);
      }
    }
    return found;
  }
  std::vector<Present> frames() const { return metrics::frames_of(ticks); }
  Nanos longest_frame_time() const {
    Nanos longest = 0;
    for (const Present& frame : frames()) longest = std::max(longest, frame.frame_time.value_or(0));
    return longest;
  }

  const Plan plan;
  std::vector<RawEvent> events;
  std::vector<Tick> ticks;

 private:
  std::unique_ptr<metrics::Deriver> deriver_;
  Nanos next_tick_ = kTickPeriod;
};

}  // namespace frameowl::test
