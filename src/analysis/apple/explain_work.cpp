#include "analysis/apple/explain_work.h"

#include <algorithm>
#include <map>

#include "analysis/apple/wait_kinds.h"
#include "analysis/causes/breakdown.h"
#include "analysis/causes/call_tree.h"
#include "analysis/causes/sampled_functions.h"

namespace frameowl::apple {
namespace {

PathSpan part_of(PathSpan span, Interval time, Cause cause) {
  span.time = time;
  span.weight = time.length();
  span.cause = cause;
  span.basis = Basis::kPlain;
  return span;
}

bool is_in_file_call(const Run& run, const PathSpan& span) {
  if (span.slice == kNone) return false;
  const std::optional<WaitKind> kind = kind_of_slice(run, run.threads[span.thread].slices[span.slice]);
  return kind && kind->cause == Cause::kIo;
}

// Without thread states, a thread ran where it was sampled, and elsewhere it did not.
void add_by_samples(const Run& run, const PathSpan& span, std::vector<PathSpan>& spans) {
  const auto add_wait = [&](Interval time) {
    if (time.empty()) return;
    const std::optional<WaitKind> kind = kind_of_wait(run, {span.thread, time});
    spans.push_back(part_of(span, time, kind ? kind->cause : Cause::kUnknown));
  };
  Nanos reached = span.time.start;
  for (const Interval ran :
       sampled_time(run.profile.samples, run.profile.weight_unit, {span.thread, span.time})) {
    add_wait({std::exchange(reached, ran.end), ran.start});
    spans.push_back(part_of(span, ran, Cause::kUiWork));
  }
  add_wait({reached, span.time.end});
}

// Storage, a timer and another process all wake a thread alike here, so only its call tells them apart.
PathSpan with_cause_of_wait(const Run& run, PathSpan span) {
  const bool is_asleep =
      span.cause == Cause::kSleep || span.cause == Cause::kBinder || span.cause == Cause::kUnknown;
  if (!is_asleep && span.basis != Basis::kKernel) return span;
  if (const std::optional<WaitKind> kind = kind_of_wait(run, {span.thread, span.time})) {
    span.cause = kind->cause;
    if (span.basis != Basis::kKernel) span.basis = Basis::kPlain;
  } else if (span.cause == Cause::kSleep) {
    span.cause = Cause::kUnknown;
  }
  return span;
}

std::vector<PathSpan> in_apples_terms(const Run& run, const std::vector<PathSpan>& walked) {
  std::vector<PathSpan> spans;
  spans.reserve(walked.size());
  for (const PathSpan& span : walked) {
    const bool is_lost = span.thread == kNone || span.basis == Basis::kLostEvents;
    if (is_lost || span.cause == Cause::kCpuContention) {
      spans.push_back(span);
    } else if (is_in_file_call(run, span)) {
      spans.push_back(part_of(span, span.time, Cause::kIo));
    } else if (run.threads[span.thread].states.empty() && run.saw(Source::kStacks, span.time)) {
      add_by_samples(run, span, spans);
    } else if (span.basis == Basis::kSlicesAlone && kind_of_wait(run, {span.thread, span.time})) {
      spans.push_back(with_cause_of_wait(run, part_of(span, span.time, Cause::kUnknown)));
    } else {
      spans.push_back(with_cause_of_wait(run, span));
    }
  }
  return spans;
}

// The app's innermost function in the stacks of those waits, if it is the same for most of their time.
void name_waiting_function(const Run& run, const std::vector<PathSpan>& spans, Share& share) {
  const Cause cause = share.culprit.cause;
  if (cause == Cause::kUiWork || cause == Cause::kCpuContention || share.thread.id == kNone) return;
  std::map<std::string, std::pair<Nanos, StackId>> by_function;
  Nanos whole = 0;
  for (const PathSpan& span : spans) {
    if (span.cause != cause || span.thread != share.thread.id) continue;
    whole += span.weight;
    StackId own = stack_of_wait(run, {span.thread, span.time});
    while (own != kNone && !is_own_code(run, run.profile.stacks[own])) own = run.profile.stacks[own].caller;
    if (own == kNone) continue;
    auto& [time, stack] = by_function[function_label(run, run.profile.stacks[own])];
    time += span.weight;
    stack = own;
  }
  for (const auto& [function, found] : by_function) {
    if (2 * found.first <= whole) continue;
    std::vector<std::string>& path = share.culprit.place.path;
    path = path.empty() ? std::vector{function} : std::vector{function, path.back()};
    share.culprit.place.various = false;
    const auto slices = std::ssize(share.stack);
    for (StackId id = found.second; id != kNone; id = run.profile.stacks[id].caller)
      share.stack.push_back(function_label(run, run.profile.stacks[id]));
    std::reverse(share.stack.begin() + slices, share.stack.end());
  }
}

// Two shares can come to have one culprit once their functions are named.
void join_alike(std::vector<Share>& shares) {
  for (Share& share : std::exchange(shares, {})) {
    const auto same = std::ranges::find(shares, share.culprit, &Share::culprit);
    if (same == shares.end()) {
      shares.push_back(std::move(share));
    } else {
      same->lost += share.lost;
    }
  }
  order_shares(shares);
}

}  // namespace

bool explain_work(const TraceView& view, const Work& work, Incident& incident) {
  const Run& run = view.trace;
  const CriticalPath path = {{work.thread}, {work}};
  const std::vector<PathSpan> spans = in_apples_terms(run, walk_path(view, path).spans);
  const bool has_states = !run.threads[work.thread].states.empty();
  const bool has_samples = run.saw(Source::kStacks, work.span.clipped_to(run.span));
  const auto is_told = [](const PathSpan& span) { return span.cause != Cause::kUnknown; };
  if (!has_states && !has_samples && std::ranges::none_of(spans, is_told)) return false;
  std::vector<Share> shares = break_down(view, path, spans);
  if (shares.empty()) return false;
  for (Share& share : shares) {
    if (!run.profile.waits.empty()) name_waiting_function(run, spans, share);
    if (share.culprit.cause == Cause::kUnknown && !has_states && has_samples)
      share.culprit.form = "unsampled";
  }
  join_alike(shares);

  incident.breakdown = std::move(shares);
  incident.threads = {view.named(work.thread)};
  incident.lost = 0;
  for (const Share& share : incident.breakdown) {
    incident.lost += share.lost;
    for (const NamedThread& thread : {share.thread, share.counterpart}) {
      if (thread.id != kNone && std::ranges::count(incident.threads, thread.id, &NamedThread::id) == 0)
        incident.threads.push_back(thread);
    }
  }
  incident.calls = call_tree(view, path.legs, incident.breakdown);
  return true;
}

}  // namespace frameowl::apple
