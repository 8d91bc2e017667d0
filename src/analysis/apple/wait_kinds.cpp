#include "analysis/apple/wait_kinds.h"

#include <algorithm>
#include <map>

#include "base/text.h"
#include "catalog/entry.h"
#include "model/apple_slices.h"

namespace frameowl::apple {
namespace {

// The kernel, its library and Instruments each spell a call their own way.
std::string_view plain_call(std::string_view name) {
  name.remove_prefix(std::min(name.size(), name.find_first_not_of('_')));
  for (const std::string_view start : {"sys_", "guarded_"}) take_prefix(name, start);
  for (const std::string_view end : {"_trap", "_np", "_nocancel", "_dprotected", "_extended", "64", "2"}) {
    if (name.ends_with(end)) name.remove_suffix(end.size());
  }
  return name;
}

std::optional<WaitKind> kind_of_call(std::string_view name) {
  static const std::map<std::string_view, WaitKind> kinds = [] {
    std::map<std::string_view, WaitKind> by_call;
    const catalog::Table table("apple-waits");
    for (const catalog::Entry& entry : table.all()) {
      const WaitKind kind = {cause_named(entry.text("cause")).value(), entry.flag("may_be_idle")};
      for (const std::string_view call : entry.list("calls")) by_call[call] = kind;
    }
    return by_call;
  }();
  const auto found = kinds.find(plain_call(name));
  return found == kinds.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace

std::optional<WaitKind> kind_of_slice(const Run& run, const Slice& slice) {
  std::string_view name = run.strings[slice.name];
  if (name == kPageInSlice) return WaitKind{Cause::kIo};
  return take_prefix(name, kSystemCallSlice) ? kind_of_call(name) : std::nullopt;
}

std::vector<const StackSample*> samples_in(std::span<const StackSample> all, const Work& work) {
  std::vector<const StackSample*> samples;
  for (auto at = std::ranges::lower_bound(all, work.span.start, {}, &StackSample::time);
       at != all.end() && at->time < work.span.end; ++at) {
    if (at->thread == work.thread) samples.push_back(&*at);
  }
  return samples;
}

StackId stack_of_wait(const Run& run, const Work& wait) {
  const Thread& thread = run.threads[wait.thread];
  Interval reach = wait.span;
  if (const SliceId id = thread.slice_at(wait.span.start); id != kNone) {
    const Slice& call = thread.slices[id];
    const std::string_view name = run.strings[call.name];
    if (name.starts_with(kSystemCallSlice) || name.starts_with(kCoreDataSlice)) reach.start = call.start;
  }
  const std::vector<const StackSample*> samples = samples_in(run.profile.waits, {wait.thread, reach});
  return samples.empty() ? kNone : samples[samples.size() / 2]->stack;
}

std::optional<WaitKind> kind_of_wait(const Run& run, const Work& wait) {
  const Thread& thread = run.threads[wait.thread];
  const SliceId around = thread.slice_at(wait.span.start);
  if (around != kNone) {
    if (const std::optional<WaitKind> kind = kind_of_slice(run, thread.slices[around])) return kind;
  }
  const StackId stack = run.profile.waits.empty() ? kNone : stack_of_wait(run, wait);
  return stack == kNone ? std::nullopt : kind_of_call(run.strings[run.profile.stacks[stack].function]);
}

std::vector<Interval> sampled_time(std::span<const StackSample> all, std::string_view weight_unit,
                                   const Work& work) {
  // A count of cycles does not say how long they took, but a running thread has such a sample at least this
  // often.
  constexpr Nanos kUsualPeriod = kMillisecond;
  constexpr Nanos kLongestPeriod = 50 * kMillisecond;
  std::vector<Interval> stretches;
  const auto add = [&](Interval stretch) {
    stretch = stretch.clipped_to(work.span);
    if (stretch.empty()) return;
    if (stretches.empty() || stretches.back().end < stretch.start) return stretches.push_back(stretch);
    stretches.back().end = stretch.end;
  };
  const std::vector<const StackSample*> samples =
      samples_in(all, {work.thread, {work.span.start - kLongestPeriod, work.span.end + kLongestPeriod}});
  for (std::size_t at = 0; at < samples.size(); ++at) {
    const Nanos time = samples[at]->time;
    const Nanos period = weight_unit == "ns" && samples[at]->weight > 0
                             ? std::min(samples[at]->weight, kLongestPeriod)
                             : kUsualPeriod;
    // The timer is never quite on time.
    const bool runs_on = at + 1 < samples.size() && samples[at + 1]->time - time < period + period / 2;
    add({time, runs_on ? samples[at + 1]->time : time + period});
  }
  return stretches;
}

bool is_own_code(const Run& run, const StackNode& node) {
  return std::ranges::count(run.profile.own_libraries, node.library) > 0;
}

}  // namespace frameowl::apple
