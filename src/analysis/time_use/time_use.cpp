#include "analysis/time_use/time_use.h"

#include <algorithm>

#include "analysis/causes/breakdown.h"
#include "analysis/time_use/parts.h"
#include "base/parallel.h"

namespace frameowl {
namespace time_use {
namespace {

// Walking a start-up costs as much as the rest of its analysis, and --from reaches the later ones.
constexpr std::size_t kStartupsExplained = 8;

bool is_named_in_config(const Run& run, const App& app) {
  return std::ranges::any_of(run.capture.atrace_apps, [&](std::string_view name) {
    if (name.ends_with('*')) return app.name.starts_with(name.substr(0, name.size() - 1));
    // Without process names, the app has only the end of its own.
    return !app.name.empty() && (name.ends_with(app.name) || app.name.starts_with(std::string(name) + ':'));
  });
}

// Android writes an app's sections only if the config names it, unless the app sends track events itself.
bool may_have_own_sections(const Run& run, const App& app) {
  const Capture& capture = run.capture;
  if (app.system) return std::ranges::count(capture.atrace_apps, app.name) > 0;
  return capture.requested_sources.empty() || is_named_in_config(run, app) ||
         std::ranges::count(capture.requested_sources, "track_event", &RequestedSource::name) > 0;
}

Subject subject_of(const TraceView& view, const App& app, Interval window) {
  Subject subject = {view, {}, window, may_have_own_sections(view.trace, app)};
  for (const ProcessId process : app.processes) {
    const std::vector<ThreadId>& threads = view.trace.processes[process].threads;
    subject.threads.insert(subject.threads.end(), threads.begin(), threads.end());
  }
  return subject;
}

Nanos time_seen(const Run& run, Source source, Interval window) {
  const auto observed = run.observed.find(source);
  return observed != run.observed.end() ? observed->second.seen().length_in(window) : 0;
}

void add_sections(const Subject& subject, const App& app, TimeUse& use) {
  std::vector<Work> stretches;
  stretches.reserve(subject.threads.size());
  for (const ThreadId thread : subject.threads) stretches.push_back({thread, subject.window});
  Sections sections = sections_in(subject, stretches);
  use.sections = std::move(sections.costliest_first);
  if (is_named_in_config(subject.view.trace, app) || std::ranges::any_of(use.sections, &Section::is_own))
    use.main_thread_sections_ms = to_ms(sections.own_on_main_thread);
}

void add_unreleased_bytes(const Run& run, const App& app, TimeUse& use) {
  for (const HeapSite& site : run.profile.heap_sites) {
    if (std::ranges::count(app.processes, site.process) == 0) continue;
    use.unreleased_bytes = (use.unreleased_bytes ? *use.unreleased_bytes : 0) +
                           static_cast<double>(std::max<std::int64_t>(0, site.unreleased_bytes));
  }
}

TimeUse measure(const Subject& subject, const App& app) {
  const Run& run = subject.view.trace;
  TimeUse use = {.slices_seen = time_seen(run, Source::kSlices, subject.window),
                 .scheduling_seen = time_seen(run, Source::kScheduling, subject.window)};
  for (Measured* value : {&use.cpu_ms, &use.main_thread_cpu_ms, &use.active_threads, &use.short_lived_threads,
                          &use.wakeups, &use.main_thread_io_ms})
    *value = Measured::missing("no-scheduling-data");
  for (Measured* value : {&use.main_thread_sections_ms, &use.binder_calls, &use.binder_ms, &use.lock_waits,
                          &use.lock_wait_ms, &use.gc_runs, &use.gc_ms, &use.unreleased_bytes})
    *value = Measured::missing("source-not-recorded");
  add_sections(subject, app, use);
  add_threads(subject, use);
  add_binder_calls(subject, use);
  add_locks_and_collections(subject, use);
  add_main_thread_io(subject, use);
  add_unreleased_bytes(run, app, use);
  if (use.scheduling_seen > 0) {
    std::size_t short_lived = 0;
    for (const ProcessId process : app.processes)
      short_lived += short_lived_threads(run, process, subject.window).size();
    use.short_lived_threads = static_cast<double>(short_lived);
  }
  return use;
}

// Of several processes that had the app's pid in turn, the one that was there at the time.
ProcessId process_during(const Run& run, const App& app, Interval span) {
  for (const ProcessId process : app.processes) {
    const Thread& main = run.threads[run.processes[process].main_thread];
    if (main.first_slice_from(span.start) != main.first_slice_from(span.end)) return process;
  }
  return app.processes.front();
}

void explain_phases(const Subject& subject, const App& app, Startup& startup) {
  if (startup.phases.empty()) return;
  const TraceView& view = subject.view;
  const ProcessId process = process_during(view.trace, app, {startup.start, startup.phases.back().span.end});
  const Pipeline pipeline = {view.trace.processes[process].main_thread, view.render_thread_of(process)};
  for (StartupPhase& phase : startup.phases) {
    // Android has not yet handed the launch to the app.
    if (phase.name == "launch") continue;
    const bool renders = phase.name == "first-render" && pipeline.render != kNone;
    const Work leg = {renders ? pipeline.render : pipeline.ui, phase.span};
    phase.path = shares_of(view, pipeline, {&leg, 1});
    std::ranges::stable_sort(phase.path, std::greater(), &Share::lost);
    phase.sections = sections_in(subject, {&leg, 1}).costliest_first;
    std::erase_if(phase.sections, [](const Section& section) { return !section.is_own; });
  }
}

}  // namespace
}  // namespace time_use

void add_time_use(const TraceView& view, std::vector<App>& apps, Interval window, unsigned threads) {
  parallel_for(2 * apps.size(), threads, [&](std::size_t job) {
    App& app = apps[job / 2];
    const time_use::Subject subject = time_use::subject_of(view, app, window);
    if (job % 2 == 0) {
      app.time_use = std::make_shared<TimeUse>(time_use::measure(subject, app));
      return;
    }
    for (std::size_t at = 0; at < std::min(app.startups.size(), time_use::kStartupsExplained); ++at)
      time_use::explain_phases(subject, app, app.startups[at]);
  });
}

}  // namespace frameowl
