#include "output/html/counter_rows.h"

#include <algorithm>
#include <map>

#include "analysis/result/counters.h"

namespace frameowl::html {
namespace {

// Of each kind.
constexpr std::ptrdiff_t kMostCounterRows = 12;
constexpr Nanos kLongestGpuStage = kSecond;

std::vector<Excerpt::Level> levels_of(const Counter& counter, Interval window, Nanos grain) {
  std::vector<Excerpt::Level> levels;
  for_each_step(counter, window, [&](Interval held, double value) {
    if (!levels.empty()) {
      Excerpt::Level& last = levels.back();
      if ((last.low == value && last.high == value) || held.end - last.span.start <= grain) {
        last = {{last.span.start, held.end}, std::min(last.low, value), std::max(last.high, value)};
        return;
      }
    }
    levels.push_back({held, value, value});
  });
  return levels;
}

void add_gpu_queues(const Run& trace, ProcessId process, Nanos grain, Excerpt& excerpt) {
  // The boxes of each queue, and the end of the latest one at each depth.
  std::map<StringId, std::pair<std::vector<Excerpt::Box>, std::vector<Nanos>>> queues;
  const Interval window = excerpt.window;
  for (auto stage = std::ranges::lower_bound(trace.gpu_stages, window.start - kLongestGpuStage, {},
                                             &AsyncSlice::start);
       stage != trace.gpu_stages.end() && stage->start < window.end; ++stage) {
    if (stage->process != process || stage->end <= window.start) continue;
    auto& [boxes, ends] = queues[stage->track];
    if (!boxes.empty() && stage->end - boxes.back().span.start <= grain) {
      Excerpt::Box& fold = boxes.back();
      ends[fold.depth] = fold.span.end = std::max(fold.span.end, stage->end);
      ++fold.count;
      continue;
    }
    const auto depth = static_cast<std::uint32_t>(
        std::ranges::find_if(ends, [&](Nanos end) { return end <= stage->start; }) - ends.begin());
    if (depth == Excerpt::kMaxDepth) continue;
    ends.resize(std::max<std::size_t>(ends.size(), depth + 1));
    ends[depth] = stage->end;
    boxes.push_back({{stage->start, stage->end}, depth, stage->name});
  }
  for (auto& [name, queue] : queues) excerpt.gpu_queues.push_back({name, std::move(queue.first)});
}

}  // namespace

void add_counter_rows(const Run& trace, Nanos grain, Excerpt& excerpt) {
  const ProcessId process = excerpt.tracks.empty() ? kNone : trace.threads[excerpt.tracks[0].thread].process;
  if (process != kNone) add_gpu_queues(trace, process, grain, excerpt);
  for (const Counter& counter : trace.counters) {
    const bool of_gpu = counter.kind == CounterKind::kGpuCounter;
    if (!of_gpu && (process == kNone || counter.owner != trace.processes[process].pid ||
                    !is_own_counter(trace, counter)))
      continue;
    if (std::ranges::count(excerpt.counters, of_gpu, &Excerpt::CounterRow::of_gpu) == kMostCounterRows)
      continue;
    std::vector<Excerpt::Level> levels = levels_of(counter, excerpt.window, grain);
    if (!levels.empty()) excerpt.counters.push_back({name_of(trace, counter), of_gpu, std::move(levels)});
  }
  std::ranges::stable_sort(excerpt.counters, {}, &Excerpt::CounterRow::of_gpu);
}

}  // namespace frameowl::html
