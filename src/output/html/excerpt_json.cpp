#include "output/html/excerpt_json.h"

#include <fmt/format.h>

#include <cmath>

namespace frameowl::html {
namespace {

constexpr std::int64_t kFoldedState = 0;

// Rows of integers are written end to end and in one go, since there can be a million of them.
Json rows_json(const std::vector<std::int64_t>& values) {
  return Json::raw(fmt::format("[{}]", fmt::join(values, ",")));
}

class ExcerptWriter {
 public:
  ExcerptWriter(const Excerpt& excerpt, Tables& tables) : excerpt_(excerpt), tables_(tables) {}

  Json json() {
    Json json{{"start", tables_.offset(excerpt_.window.start)},
              {"end", tables_.offset(excerpt_.window.end)},
              {"foldedUpTo", (excerpt_.folded_up_to + kMicrosecond - 1) / kMicrosecond},
              {"tracks", Json::array_of(excerpt_.tracks,
                                        [this](const Excerpt::Track& each) { return track_json(each); })},
              {"clocks", Json::array_of(excerpt_.clocks,
                                        [this](const Excerpt::Clock& each) { return clock_json(each); })}};
    if (!excerpt_.gpu_queues.empty()) {
      json.set("gpuQueues", Json::array_of(excerpt_.gpu_queues, [this](const Excerpt::GpuQueue& queue) {
                 return Json{{"name", name(queue.name)}, {"slices", boxes_json(queue.boxes)}};
               }));
    }
    if (!excerpt_.counters.empty())
      json.set("counters", Json::array_of(excerpt_.counters, [this](const Excerpt::CounterRow& row) {
                 return counter_json(row);
               }));
    return json;
  }

 private:
  std::int64_t at(Nanos time) const { return tables_.offset(time) - tables_.offset(excerpt_.window.start); }
  std::int64_t length(Interval span) const {
    return span.end == kUnfinished ? -1 : at(span.end) - at(span.start);
  }
  StringId name(StringId id) { return tables_.text(tables_.run().strings[id]); }

  std::int64_t detail_of(const StateChange& change) {
    switch (change.state) {
      case ThreadState::kRunning: return change.cpu;
      case ThreadState::kRunnable: return tables_.thread(change.detail);
      case ThreadState::kBlocked: return change.detail == kNone ? 0 : name(change.detail);
      default: return 0;
    }
  }

  Json boxes_json(const std::vector<Excerpt::Box>& boxes) {
    std::vector<std::int64_t> slices;
    for (const Excerpt::Box& box : boxes) {
      const std::int64_t label = box.count > 1 ? -std::int64_t{box.count} : name(box.name);
      slices.insert(slices.end(), {at(box.span.start), length(box.span), box.depth, label});
    }
    return rows_json(slices);
  }

  Json counter_json(const Excerpt::CounterRow& row) {
    std::vector<double> levels;
    for (const auto& [span, low, high] : row.levels)
      levels.insert(levels.end(),
                    {static_cast<double>(at(span.start)), static_cast<double>(length(span)), low, high});
    return {{"name", tables_.text(row.name)}, {"gpu", row.of_gpu}, {"levels", Json::array_of(levels)}};
  }

  Json track_json(const Excerpt::Track& track) {
    const Json slices = boxes_json(track.boxes);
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
    return {{"thread", tables_.thread(track.thread)}, {"slices", slices}, {"states", rows_json(states)}};
  }

  Json clock_json(const Excerpt::Clock& clock) const {
    const auto mhz = [](double khz) -> std::int64_t { return std::llround(khz / 1000); };
    std::vector<std::int64_t> steps;
    for (const Excerpt::Step& step : clock.steps) {
      steps.insert(steps.end(), {at(step.start), mhz(step.low_khz), mhz(step.high_khz)});
    }
    return {{"cpus", Json::array_of(clock.cpus)},
            {"maxMhz", clock.max_khz == 0 ? Json() : Json(mhz(clock.max_khz))},
            {"steps", rows_json(steps)}};
  }

  const Excerpt& excerpt_;
  Tables& tables_;
};

}  // namespace

Json excerpt_json(const Excerpt& excerpt, Tables& tables) { return ExcerptWriter(excerpt, tables).json(); }

}  // namespace frameowl::html
