#include "analysis/findings/scope.h"

#include <algorithm>

#include "analysis/findings/stretches.h"
#include "base/parallel.h"

namespace frameowl::findings {
namespace {

void sort_by_start(std::vector<Interval>& spans) {
  if (!std::ranges::is_sorted(spans, {}, &Interval::start)) std::ranges::sort(spans, {}, &Interval::start);
}

}  // namespace

std::size_t AppActivity::missed_during(Interval span) const {
  auto frame = std::ranges::lower_bound(missed_frames, span.start, {}, &Interval::start);
  while (frame != missed_frames.begin() && std::prev(frame)->end > span.start) --frame;
  return std::ranges::lower_bound(missed_frames, span.end, {}, &Interval::start) - frame;
}

Scope::Scope(const TraceView& viewed, const std::vector<App>& found_apps, Interval part, unsigned threads)
    : view(viewed),
      trace(viewed.trace),
      window(part),
      cores(viewed.cores),
      apps_by_process_(trace.processes.size()) {
  for (const App& app : found_apps) {
    apps.push_back({&app});
    for (const ProcessId process : app.processes) apps_by_process_[process] = &app;
  }
  parallel_for(apps.size() + 1, threads,
               [&](std::size_t job) { job == 0 ? find_saturations() : gather(apps[job - 1]); });
}

std::vector<const AppActivity*> Scope::apps_of_the_user() const {
  std::vector<const AppActivity*> own;
  for (const AppActivity& activity : apps) {
    if (activity.app->time_use && (!activity.app->system || &activity == &apps.front()))
      own.push_back(&activity);
  }
  return own;
}

void Scope::gather(AppActivity& activity) const {
  std::vector<bool> draws(trace.threads.size());
  for (const Frame& frame : activity.app->frames) {
    if (frame.ui && frame.ui->thread != kNone) draws[frame.ui->thread] = true;
    if (frame.render && frame.render->thread != kNone) draws[frame.render->thread] = true;
    if (frame.missed() && frame.span.overlaps(window)) activity.missed_frames.push_back(frame.span);
  }
  // An iPhone's late frames are known only as hitches and hangs.
  if (trace.capture.is_apple) {
    for (const Incident& incident : activity.app->incidents) activity.missed_frames.push_back(incident.span);
    activity.missed_frames = IntervalSet::union_of(std::move(activity.missed_frames)).into_parts();
  }
  for (const ProcessId process : activity.app->processes) {
    for (const ThreadId id : trace.processes[process].threads) {
      const Thread& thread = trace.threads[id];
      const std::string_view name = trace.strings[thread.name];
      if (draws[id] || trace.is_main_thread(id) || name == "RenderThread")
        activity.frame_threads.push_back(id);
      // That thread waits for as long as a picture stays on the screen, which is no fault.
      if (name != "HWC release") gather_slices(thread, activity);
    }
  }
  // Before Android 11, an input event is a slice of the process and not of a thread.
  if (activity.inputs.empty() && view.names.has(SliceRole::kInput)) {
    for (const AsyncSlice& slice : trace.async_slices) {
      if (view.names.of(slice.name).role == SliceRole::kInput && app_of(slice.process) == activity.app &&
          window.contains(slice.start)) {
        activity.inputs.push_back({slice.start, slice.start});
      }
    }
  }
  for (auto* spans :
       {&activity.dequeues, &activity.queues, &activity.fence_waits, &activity.gpu_waits, &activity.inputs}) {
    sort_by_start(*spans);
  }
}

void Scope::gather_slices(const Thread& thread, AppActivity& activity) const {
  // One call is traced by several layers under one name, and only the outermost counts.
  const auto add = [&](std::vector<Interval>& spans, const Slice& slice) {
    for (SliceId above = slice.parent, depth = 0; above != kNone && depth < 8;
         above = thread.slices[above].parent, ++depth) {
      const SliceMeaning& outer = view.names[thread.slices[above]];
      const bool is_wait = outer.role == SliceRole::kFenceWait && view.names[slice].role == outer.role;
      if (is_wait || thread.slices[above].name == slice.name || outer.role == SliceRole::kGpuCompletion)
        return;
    }
    if (slice.finished()) spans.push_back(slice.interval());
  };
  for (const Slice& slice : std::span(thread.slices).subspan(thread.first_slice_from(window.start))) {
    if (slice.start >= window.end) break;
    switch (view.names[slice].role) {
      case SliceRole::kDequeueBuffer:
        // The slices that wrap the call, and the wait inside it, have that role too.
        if (trace.strings[slice.name] == "dequeueBuffer") add(activity.dequeues, slice);
        break;
      case SliceRole::kQueueBuffer: add(activity.queues, slice); break;
      case SliceRole::kFenceWait: add(activity.fence_waits, slice); break;
      case SliceRole::kGpuCompletion: add(activity.gpu_waits, slice); break;
      case SliceRole::kInput: add(activity.inputs, slice); break;
      default: break;
    }
  }
}

void Scope::find_saturations() {
  for (ProcessId process = 0; process < trace.processes.size(); ++process) {
    if (!is_app(process)) continue;
    for (const ThreadId thread : trace.processes[process].threads) {
      DenseStretches dense(kShortestSaturation);
      for_each_run(thread, window, [&](Interval run, unsigned) { dense.add(run); });
      for (const Interval span : dense.finish()) saturations.push_back({thread, span});
    }
  }
}

bool Scope::is_app(ProcessId process) const {
  constexpr std::int64_t kUidsPerUser = 100'000;
  constexpr std::int64_t kFirstAppUid = 10'000;
  if (process == kNone) return false;
  if (app_of(process) != nullptr) return true;
  if (const auto uid = trace.processes[process].uid) return *uid % kUidsPerUser >= kFirstAppUid;
  // A package's name has dots, and so have those of Android's hardware services.
  const std::string_view name = trace.process_name(process);
  return name.find('.') != std::string_view::npos && name.find_first_of("/@") == std::string_view::npos &&
         !name.starts_with("android.hardwar") && !name.starts_with("vendor.");
}

Message Scope::process_label(ProcessId process) const {
  if (process == kNone) return say("an unnamed process");
  const App* app = app_of(process);
  const std::string_view name =
      app != nullptr && !app->name.empty() ? app->name : trace.process_name(process);
  return name.empty() ? say("process {}", trace.processes[process].pid) : name;
}

Message Scope::thread_label(ThreadId thread) const {
  const Thread& found = trace.threads[thread];
  const Message process = process_label(found.process);
  if (trace.is_main_thread(thread)) return say("the main thread of {}", process);
  if (found.name == 0) return say("thread {} of {}", found.tid, process);
  return say("thread \"{}\" of {}", trace.strings[found.name], process);
}

}  // namespace frameowl::findings
