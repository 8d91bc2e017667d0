#include "output/html/excerpt_json.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace frameowl::html {
namespace {

constexpr std::int64_t kFoldedState = 0;

// Writes rows of integers end to end, since there can be a million of them.
class ExcerptWriter {
 public:
  ExcerptWriter(const Excerpt& excerpt, Tables& tables) : excerpt_(excerpt), tables_(tables) {}

  std::string json() {
    std::vector<std::string> tracks;
    std::vector<std::string> clocks;
    std::ranges::transform(excerpt_.tracks, back_inserter(tracks), [&](auto& t) { return track_json(t); });
    std::ranges::transform(excerpt_.clocks, back_inserter(clocks), [&](auto& c) { return clock_json(c); });
    return fmt::format(R"({{"start":{},"end":{},"foldedUpTo":{},"tracks":[{}],"clocks":[{}]}})",
                       tables_.offset(excerpt_.window.start), tables_.offset(excerpt_.window.end),
                       (excerpt_.folded_up_to + kMicrosecond - 1) / kMicrosecond, fmt::join(tracks, ","),
                       fmt::join(clocks, ","));
  }

 private:
  std::int64_t at(Nanos time) const { return tables_.offset(time) - tables_.offset(excerpt_.window.start); }
  std::int64_t length(Interval span) const {
    return span.end == kUnfinished ? -1 : at(span.end) - at(span.start);
  }
  StringId name(StringId id) { return tables_.text(tables_.trace().strings[id]); }

  std::int64_t detail_of(const StateChange& change) {
    switch (change.state) {
      case ThreadState::kRunning: return change.cpu;
      case ThreadState::kRunnable: return tables_.thread(change.detail);
      case ThreadState::kBlocked: return change.detail == kNone ? 0 : name(change.detail);
      default: return 0;
    }
  }

  std::string track_json(const Excerpt::Track& track) {
    std::vector<std::int64_t> slices;
    for (const Excerpt::Box& box : track.boxes) {
      const std::int64_t label = box.count > 1 ? -std::int64_t{box.count} : name(box.name);
      slices.insert(slices.end(), {at(box.span.start), length(box.span), box.depth, label});
    }
    std::vector<std::int64_t> states;
    for (const auto& [change, end, count] : track.states) {
      states.insert(states.end(), {at(change.start), length({change.start, end})});
      if (count > 1) {
        states.insert(states.end(), {kFoldedState, 0, count});
      } else {
        states.insert(states.end(),
                      {static_cast<std::int64_t>(change.state), change.flags, detail_of(change)});
      }
    }
    return fmt::format(R"({{"thread":{},"slices":[{}],"states":[{}]}})", tables_.thread(track.thread),
                       fmt::join(slices, ","), fmt::join(states, ","));
  }

  std::string clock_json(const Excerpt::Clock& clock) const {
    const auto mhz = [](double khz) -> std::int64_t { return std::llround(khz / 1000); };
    std::vector<std::int64_t> steps;
    for (const Excerpt::Step& step : clock.steps) {
      steps.insert(steps.end(), {at(step.start), mhz(step.low_khz), mhz(step.high_khz)});
    }
    return fmt::format(R"({{"cpus":[{}],"maxMhz":{},"steps":[{}]}})", fmt::join(clock.cpus, ","),
                       clock.max_khz == 0 ? "null" : fmt::to_string(mhz(clock.max_khz)),
                       fmt::join(steps, ","));
  }

  const Excerpt& excerpt_;
  Tables& tables_;
};

}  // namespace

std::string excerpt_json(const Excerpt& excerpt, Tables& tables) {
  return ExcerptWriter(excerpt, tables).json();
}

}  // namespace frameowl::html
