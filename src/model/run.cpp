#include "model/run.h"

namespace frameowl {

bool Run::saw(Source source, Interval stretch) const {
  const auto found = observed.find(source);
  return found != observed.end() && found->second.seen().covers(stretch);
}

Interval Run::span_of(const Series& one, std::size_t place) const {
  const Nanos end = ticks[one.first_tick + place];
  const Nanos length = place < one.lengths.size() ? one.lengths[place] : 0;
  return {end - (length > 0 ? length : kTickPeriod), end};
}

const Counter* Run::find_counter(CounterKind kind, std::int32_t owner, std::string_view name) const {
  for (const Counter& counter : counters) {
    if (counter.kind == kind && counter.owner == owner && strings[counter.name] == name) return &counter;
  }
  return nullptr;
}

std::string_view Run::process_name(ProcessId process) const {
  if (process == kNone) return {};
  const Process& found = processes[process];
  return strings[found.name != 0 || found.main_thread == kNone ? found.name
                                                               : threads[found.main_thread].name];
}

bool Run::is_main_thread(ThreadId thread) const {
  const ProcessId process = threads[thread].process;
  return process != kNone && processes[process].main_thread == thread;
}

}  // namespace frameowl
