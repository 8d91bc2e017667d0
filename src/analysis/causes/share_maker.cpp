#include "analysis/causes/share_maker.h"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/causes/cpu_speeds.h"
#include "analysis/causes/cpu_use.h"
#include "analysis/frames/contention.h"
#include "base/text.h"

namespace frameowl {
namespace {

Phrase number_phrase(double number) { return Phrase::of(fmt::format("{:.0f}", number)); }

std::string_view detail_of(Basis basis) {
  switch (basis) {
    case Basis::kSlicesAlone: return "slices-alone";
    case Basis::kTimer: return "timer";
    case Basis::kNoWaker: return "no-waker";
    case Basis::kLostEvents: return "lost-events";
    case Basis::kKernel: return "blocked";
    default: return "";
  }
}

std::vector<std::string> path_of(const SliceNames& names, const SpansInSlice& part) {
  std::vector<std::string> path;
  if (part.labels.empty()) return path;
  if (!part.is_remainder && part.context != 0 && part.context != part.labels.back())
    path.emplace_back(names.text_of(part.context));
  path.emplace_back(names.text_of(part.labels.back()));
  return path;
}

}  // namespace

Place ShareMaker::place_on(ThreadId thread) const {
  if (thread == path_.pipeline.ui && run_.is_main_thread(thread)) return {Place::Role::kUi};
  Place place = {Place::Role::kWorker, without_numbers(view_.thread_name(thread))};
  if (thread == path_.pipeline.render) {
    place.role = Place::Role::kRender;
  } else if (!place.thread.empty() && path_.pipeline.render != kNone &&
             run_.threads[thread].name == run_.threads[path_.pipeline.render].name) {
    place.role = Place::Role::kHelper;
  }
  return place;
}

Place ShareMaker::place_of_waiter(const PathSpan& span) const {
  Place place = place_on(span.waiter);
  const PathSpan wait = {
      .time = span.time, .weight = span.time.length(), .thread = span.waiter, .slice = span.waiter_slice};
  const PathSpan* const only = &wait;
  place.path = path_of(view_.names, divide_by_slice(view_, {&only, 1}).front());
  if (place.path.size() > 1) place.path.erase(place.path.begin());
  return place;
}

// Empty if the trace does not name it.
std::string ShareMaker::process_label(ThreadId thread) const {
  const ProcessId process = run_.threads[thread].process;
  const std::string_view name = process == kNone ? "" : run_.process_name(process);
  // A kernel thread is its own process, and has its CPU in its name.
  if (name.empty() || name.starts_with("kworker")) {
    return name.empty() ? without_numbers(view_.thread_name(thread)) : "kworker";
  }
  if (name.starts_with('/')) return std::string(name.substr(name.rfind('/') + 1));
  return contains(name, "/") ? without_numbers(name) : std::string(name);
}

// With its tid where another thread of its process has the same name, and its process if that is another.
Phrase ShareMaker::thread_phrase(ThreadId thread, ThreadId seen_from) const {
  const Thread& told = run_.threads[thread];
  Phrase phrase = Phrase::of(view_.thread_name(thread));
  if (told.name == 0) phrase = {"thread-number", {number_phrase(told.tid)}};
  if (told.process == kNone) return phrase;
  const std::vector<ThreadId>& siblings = run_.processes[told.process].threads;
  const auto is_namesake = [&](ThreadId other) {
    return other != thread && run_.threads[other].name == told.name;
  };
  if (told.name != 0 && !run_.is_main_thread(thread) && std::ranges::any_of(siblings, is_namesake))
    phrase = {"thread-with-tid", {phrase, number_phrase(told.tid)}};
  if (seen_from == kNone || told.process == run_.threads[seen_from].process || run_.is_main_thread(thread) ||
      run_.process_name(told.process).empty())
    return phrase;
  return {"of-process", {phrase, Phrase::of(process_label(thread))}};
}

// What a thread that was waited for did meanwhile, as in "worker in save, mostly waiting for storage".
Phrase ShareMaker::activity_of(ThreadId thread, const PathSpan& wait) const {
  PathWalker walker(view_, {.ui = thread});
  walker.walk({thread, wait.time});
  std::array<Nanos, kMostCauses> by_cause = {};
  std::vector<const PathSpan*> in_slices;
  for (const PathSpan& span : walker.spans) {
    by_cause[static_cast<std::size_t>(span.cause)] += span.weight;
    if (span.thread == thread && span.slice != kNone && span.weight > 0) in_slices.push_back(&span);
  }
  const bool is_ui = place_on(thread).role == Place::Role::kUi;
  Phrase phrase = is_ui ? Phrase{"ui-thread"} : thread_phrase(thread, kNone);
  if (!in_slices.empty()) {
    const std::vector<StringId> labels = divide_by_slice(view_, in_slices).front().labels;
    if (!labels.empty()) phrase = {"busy-in", {phrase, Phrase::of(view_.names.text_of(labels.back()))}};
  }
  const auto main_cause = static_cast<Cause>(std::ranges::max_element(by_cause) - by_cause.begin());
  if (main_cause == Cause::kUnknown || walker.spans.empty()) return phrase;
  if (main_cause == Cause::kUiWork || main_cause == Cause::kRenderWork) return {"mostly-working", {phrase}};
  return {"mostly", {phrase, {"cause", {Phrase::of(info_of(main_cause).id)}}}};
}

void ShareMaker::blame_compositor(Share& share) const {
  std::string& form = share.culprit.form = "shown-late";
  if (path_.display_frame == kNone) return;
  const DisplayFrame& display = run_.display_frames[path_.display_frame];
  if ((display.jank & jank::kCompositorScheduling) != 0) form = "compositor-woke";
  if ((display.jank & jank::kDisplayHal) != 0) form = "display-driver";
  if ((display.jank & jank::kCompositorGpuDeadline) != 0) form = "compositor-gpu";
  if ((display.jank & jank::kCompositorCpuDeadline) == 0) return;
  form = "compositor-cpu";
  if (display.process == kNone) return;
  const ThreadId thread = run_.processes[display.process].main_thread;
  if (Phrase activity = activity_of(thread, {display.actual});
      activity.id != "thread-number" && !activity.verbatim)
    share.details.push_back(std::move(activity));
  share.thread = view_.named(thread);
  share.evidence = display.actual;
}

void ShareMaker::blame_no_thread(Share& share, const PathSpan& span) const {
  if (span.cause == Cause::kCompositor) return blame_compositor(share);
  share.culprit.form = span.cause == Cause::kGpu ? "gpu-after" : "no-thread";
  if (span.basis == Basis::kPassedOver) {
    share.culprit.form = "passed-over";
    return;
  }
  if (span.cause == Cause::kUnknown && span.time.start < run_.sched_span.start)
    share.details.push_back({"before-scheduling"});
}

void ShareMaker::blame_cpu_users(Share& share, const PathSpan& span, const SpansInSlice& part) const {
  const Phrase cpu = number_phrase(span.cpu);
  share.culprit.form = span.other == kNone ? "unscheduled" : "cpu-taken";
  if (span.other == kNone) return share.details.push_back({"cpu-unclaimed", {cpu}});
  share.counterpart = view_.named(span.other);
  if (were_cpus_full(run_, part.spans)) {
    share.culprit.form = "cpus-full";
    Phrase most = {"list"};
    for (const CpuUser& user : top_cpu_users(part.spans)) {
      const Phrase time = Phrase::of(fmt::format("{:.1f} ms", to_ms(user.time)));
      most.values.push_back({"user", {thread_phrase(user.thread, span.thread), time}});
    }
    share.details = {{"most-used-by", {most}}};
    return;
  }
  share.culprit.party = process_label(span.other);
  share.details = {{span.basis == Basis::kPreempted ? "preempted-by" : "queued-behind",
                    {thread_phrase(span.other, kNone), cpu}}};
}

void ShareMaker::blame_slow_cpu(Share& share, const PathSpan& span) const {
  const CpuSpeeds speeds(view_);
  const std::string_view cluster = speeds.cluster_of(span.cpu);
  share.culprit.form = cluster.empty() ? "slow-core" : fmt::format("slow-{}-core", cluster);
  const Phrase cpu = number_phrase(span.cpu);
  const std::optional<double> khz = speeds.mean_khz(span.cpu, span.time);
  const Phrase top = number_phrase(view_.cores[span.cpu].top_khz / 1000);
  share.details.push_back(khz ? Phrase{"cpu-at", {cpu, number_phrase(*khz / 1000), top}}
                              : Phrase{"cpu", {cpu}});
  if (const std::optional<double> cap = speeds.cap_khz(span.cpu, span.time.start))
    share.details.push_back({"capped", {number_phrase(*cap / 1000)}});
}

void ShareMaker::blame_lock_owner(Share& share, const PathSpan& span) const {
  const Thread& waiter = run_.threads[span.thread];
  const Contention contention = contention_of(run_.strings[waiter.slices[span.slice].name]);
  ThreadId owner = span.other;
  for (const ThreadId id :
       waiter.process == kNone ? std::vector<ThreadId>() : run_.processes[waiter.process].threads) {
    if (run_.threads[id].tid == contention.owner_tid) owner = id;
  }
  Culprit& culprit = share.culprit;
  if (!contention.owner_thread.empty()) {
    culprit.form = contention.held_in.empty() ? "lock-of" : "lock-in";
    culprit.party =
        contention.held_in.empty() ? without_numbers(contention.owner_thread) : contention.held_in;
    culprit.place.path.clear();
  }
  if (owner != kNone) share.details.push_back({"held-by", {activity_of(owner, span)}});
  if (!contention.wanted_in.empty())
    share.details.push_back({"wanted-in", {Phrase::of(contention.wanted_in)}});
  share.counterpart = view_.named(owner);
}

void ShareMaker::add_other_party(Share& share, const PathSpan& span) const {
  if (span.cause == Cause::kLock && span.basis == Basis::kNamedSlice) return blame_lock_owner(share, span);
  if (span.other == kNone) return;
  Culprit& culprit = share.culprit;
  share.counterpart = view_.named(span.other);
  if (span.cause == Cause::kBinder) {
    culprit.party = process_label(span.other);
    if (!culprit.party.empty()) culprit.form = "call";
    share.details = {{"served-by", {activity_of(span.other, span)}}};
  } else if (span.basis == Basis::kSuspended) {
    culprit.form = "suspended";
    share.details = {{"suspended-by", {activity_of(span.other, span)}}};
  } else if (span.basis == Basis::kNamedSlice &&
             (span.cause == Cause::kCompositor || view_.thread_name(span.other) == "GPU completion")) {
    culprit.form = span.cause == Cause::kGpu ? "gpu-held" : "compositor-held";
    share.details = {activity_of(span.other, span)};
  } else if (span.basis == Basis::kWorker) {
    const Place worker = place_on(span.other);
    culprit.form = worker.role == Place::Role::kHelper || worker.thread.empty() ? "helper" : "worker";
    if (culprit.form == "worker") culprit.party = worker.thread;
    share.details = {{"woken-by", {activity_of(span.other, span)}}};
  } else {
    // These kernel threads run the timers.
    const std::string_view waker = view_.thread_name(span.other);
    if (span.cause == Cause::kSleep && !waker.starts_with("ksoftirqd") && !waker.starts_with("ktimer"))
      culprit.form = "woken";
    share.details.push_back({"woken-by", {thread_phrase(span.other, span.thread)}});
  }
}

Share ShareMaker::make(const PathSpan& span, const SpansInSlice& part) const {
  Share share = {{span.cause, span.phase}, 0, {}, span.time, view_.named(span.thread)};
  for (const StringId label : part.labels) share.stack.emplace_back(view_.names.text_of(label));
  if (span.thread == kNone) {
    blame_no_thread(share, span);
    return share;
  }
  Culprit& culprit = share.culprit;
  culprit.place = place_on(span.thread);
  if (span.cause == Cause::kCpuContention) {
    blame_cpu_users(share, span, part);
  } else if (span.cause == Cause::kSlowCpu) {
    blame_slow_cpu(share, span);
  } else if (span.basis == Basis::kCap) {
    culprit.form = "own-cap";
    return share;
  } else {
    if (span.basis == Basis::kLateVsync) culprit.form = "vsync";
    culprit.place.path = path_of(view_.names, part);
    culprit.place.various = part.is_remainder;
    if (span.basis == Basis::kKernel && span.kernel_function != 0) {
      share.details = {{"blocked-in", {Phrase::of(run_.strings[span.kernel_function])}}};
    } else if (!detail_of(span.basis).empty()) {
      share.details = {{std::string(detail_of(span.basis))}};
    }
    add_other_party(share, span);
  }
  // The UI thread waits for RenderThread in every frame, which is worth saying only where that has no slice.
  const bool is_usual = span.thread == path_.pipeline.render || span.thread == path_.pipeline.ui;
  const bool is_nameless = culprit.form == "in" && part.labels.empty() && span.waiter_slice != kNone;
  if (span.waiter != kNone && (!is_usual || is_nameless)) culprit.waiter = place_of_waiter(span);
  if (culprit.place.role == Place::Role::kHelper)
    share.details.push_back({"thread-number", {number_phrase(share.thread.tid)}});
  return share;
}

}  // namespace frameowl
