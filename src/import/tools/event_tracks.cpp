#include "import/tools/event_tracks.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "import/flutter_budget.h"
#include "import/tools/event_samples.h"
#include "model/flutter_slices.h"

namespace frameowl::tools {

ThreadId EventTracks::thread_of(const EventRecord& record) {
  return threads_.thread(record.fields["pid"].id(), record.fields["tid"].id());
}

void EventTracks::add(const EventRecord& event) {
  const std::string_view phase = event.fields["ph"].text;
  if (phase == "M") return add_name(event);
  // Flows, objects and memory dumps tell nothing that is used.
  if (phase.size() != 1 || !contains("BEXiICbeSF", phase)) return;
  const std::optional<Nanos> time = event.fields["ts"].time();
  const Scalar& duration = event.fields["dur"];
  if (!time || (phase == "X" && !duration.key.empty() && !duration.time())) {
    ++damaged_;
    return;
  }
  const std::string_view text = event.fields["name"].text;
  if (contains("beSF", phase)) {
    const Scalar& id = event.fields["id"].key.empty() ? event.inner["local"] : event.fields["id"];
    const AsyncKey key = {threads_.process(event.fields["pid"].id()), event.fields["cat"].id(), id.id()};
    return async_edges_[key].push_back({*time, run_.strings.intern(text), contains("bS", phase)});
  }
  note_time(*time);
  if (phase == "C") return add_counters(event, *time);
  const ThreadId thread = thread_of(event);
  if (text == kHermesRoot) return;
  if (text == kFlutterVsyncSlice) add_budget(event, *time);
  const StringId name = run_.strings.intern(text);
  if (phase == "B" || phase == "E") return edges_[thread].push_back({*time, name, phase == "B"});
  const bool is_open = phase == "X" && duration.key.empty();
  const Nanos end = *time + (phase == "X" ? duration.time().value_or(0) : 0);
  note_time(end);
  threads_.add_slice(thread, {*time, is_open ? kUnfinished : end, name});
}

void EventTracks::add_name(const EventRecord& event) {
  const std::string_view kind = event.fields["name"].text;
  std::string_view name = event.inner["name"].text;
  if (kind == "process_name") {
    const ProcessId process = threads_.process(event.fields["pid"].id());
    run_.processes[process].name = run_.strings.intern(name);
  }
  if (kind != "thread_name") return;
  const ThreadId id = thread_of(event);
  // Dart adds the thread's id, which differs in each run.
  if (const std::string suffix = fmt::format(" ({})", run_.threads[id].tid); name.ends_with(suffix))
    name.remove_suffix(suffix.size());
  run_.threads[id].name = run_.strings.intern(name);
}

void EventTracks::add_counters(const EventRecord& event, Nanos time) {
  const std::string& name = event.fields["name"].text;
  for (const Scalar& series : event.inner.all()) {
    const std::optional<double> value = series.number();
    if (!value) continue;
    const bool is_alone = series.key == "value" || series.key == name;
    add_sample(event.fields["pid"].id(), is_alone ? name : name + " " + series.key, {time, *value});
  }
}

void EventTracks::add_budget(const EventRecord& event, Nanos time) {
  if (const auto ms = flutter_budget_ms(event.inner["StartTime"].text, event.inner["TargetTime"].text))
    add_sample(event.fields["pid"].id(), kFlutterBudgetCounter, {time, *ms});
}

void EventTracks::add_sample(std::int64_t pid, std::string_view name, CounterSample sample) {
  threads_.process(pid);
  const StringId id = run_.strings.intern(name);
  const auto [entry, is_new] = counters_.try_emplace({pid, id}, run_.counters.size());
  if (is_new) run_.counters.push_back({CounterKind::kApp, static_cast<std::int32_t>(pid), id});
  run_.counters[entry->second].samples.push_back(sample);
}

// An end belongs to the latest open begin of its name, since Flutter's slices of one thread may cross.
std::vector<Slice> EventTracks::pair(std::vector<Edge>& edges) const {
  constexpr std::ptrdiff_t kFurthestBegin = 16;
  std::ranges::stable_sort(edges, {}, &Edge::time);
  std::vector<Slice> slices;
  std::vector<std::size_t> open;
  for (const Edge& edge : edges) {
    if (edge.begins) {
      open.push_back(slices.size());
      slices.push_back({edge.time, kUnfinished, edge.name});
    } else if (!open.empty()) {
      const auto last = open.rbegin() + std::min(kFurthestBegin, std::ssize(open));
      auto begin =
          std::find_if(open.rbegin(), last, [&](std::size_t id) { return slices[id].name == edge.name; });
      if (begin == last) begin = open.rbegin();
      slices[*begin].end = edge.time;
      open.erase(std::prev(begin.base()));
    }
  }
  return slices;
}

// On iOS, Flutter stamps some of them with another clock than all else.
void EventTracks::add_async_slices() {
  const bool has_others = span_.start <= span_.end;
  const Interval near = {span_.start - kSecond, span_.end + kSecond};
  std::size_t elsewhere = 0;
  for (auto& [key, edges] : async_edges_) {
    for (const Slice& slice : pair(edges)) {
      if (has_others && !near.contains(slice.start)) {
        ++elsewhere;
        continue;
      }
      note_time(slice.start);
      run_.async_slices.push_back({slice.start, slice.end, std::get<0>(key), slice.name, slice.name});
    }
  }
  if (elsewhere == 0) return;
  run_.capture.remarks.push_back(
      say("Asynchronous slices that lie far outside the rest, as if on another clock, were left out: {}.",
          elsewhere));
}

// Flutter's is the one that builds frames, whichever started the process. So is a profile's only thread.
void EventTracks::choose_main_threads() {
  for (Process& process : run_.processes) {
    for (const ThreadId id : process.threads) {
      const Thread& thread = run_.threads[id];
      const std::string_view name = run_.strings[thread.name];
      const bool is_main = thread.tid == process.pid || name == "CrRendererMain" || name == "CrBrowserMain";
      if (is_main || process.threads.size() == 1) process.main_thread = id;
    }
  }
  for (const auto& [id, edges] : edges_) {
    const auto builds = [&](const Edge& edge) { return run_.strings[edge.name] == kFlutterBuildSlice; };
    if (std::ranges::any_of(edges, builds)) run_.processes[run_.threads[id].process].main_thread = id;
  }
}

void EventTracks::finish() {
  for (auto& [thread, edges] : edges_) {
    for (const Slice& slice : pair(edges)) threads_.add_slice(thread, slice);
  }
  add_async_slices();
  choose_main_threads();
  threads_.finish();
  for (Counter& counter : run_.counters) std::ranges::stable_sort(counter.samples, {}, &CounterSample::time);
  if (span_.start <= span_.end) run_.span = span_;
  if (damaged_ > 0) run_.capture.losses.push_back({Loss::Kind::kDamagedData, damaged_});
}

}  // namespace frameowl::tools
