#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "analysis/time_use/parts.h"
#include "base/formulas/percentile.h"
#include "base/text.h"
#include "catalog/engines.h"

namespace frameowl::time_use {
namespace {

// Of Android and the runtime, so that no code of the app marks sections on them.
bool is_platforms_thread(const TraceView& view, ThreadId thread) {
  constexpr std::array<std::string_view, 10> kStarts = {
      "FinalizerDaemon", "HeapTaskDaemon", "Jit thread", "Profile Saver", "Signal Catcher",
      "GPU completion",  "HWC release",    "hwuiTask",   "GrallocUpload", "mali-"};
  const std::string_view name = view.thread_name(thread);
  return view.is_render_thread(thread) ||
         std::ranges::any_of(kStarts, [&](std::string_view start) { return name.starts_with(start); });
}

// An engine's steps are listed, but the app did not mark them.
bool is_engines_step(const TraceView& view, ThreadId thread, std::string_view name) {
  const ProcessId process = view.trace.threads[thread].process;
  const auto fits = [&](std::string_view step) { return step == "::" ? contains(name, step) : name == step; };
  return process != kNone && std::ranges::any_of(catalog::engines(), [&](const catalog::Engine& engine) {
           return view.uses(process, engine) && std::ranges::any_of(engine.slices("step_slices"), fits);
         });
}

// The framework's slices that hold the app's work, such as inflating, binding a row or loading a class.
bool holds_apps_work(const SliceMeaning& meaning) {
  return !meaning.is_scaffolding &&
         (meaning.phase != UiPhase::kOther || meaning.role == SliceRole::kCodeLoading ||
          (meaning.role == SliceRole::kOther && meaning.cause != Cause::kUnknown));
}

bool holds_no_apps_code(const SliceMeaning& meaning) {
  return meaning.cause == Cause::kGc || meaning.names_a_wait() || meaning.role == SliceRole::kSwap ||
         meaning.role == SliceRole::kQueueBuffer;
}

Nanos sum_of(const StateTimes& times) {
  return times.running + times.runnable + times.sleeping + times.blocked;
}

void add_difference(StateTimes& sum, const StateTimes& later, const StateTimes& earlier) {
  sum.running += later.running - earlier.running;
  sum.runnable += later.runnable - earlier.runnable;
  sum.sleeping += later.sleeping - earlier.sleeping;
  sum.blocked += later.blocked - earlier.blocked;
}

// A thread's time in each state so far, for moments that only move on.
class StateClock {
 public:
  StateClock(const Run& run, const Work& work)
      : states_(run.threads[work.thread].states_from(work.span.start)), end_(run.sched_span.end) {}

  StateTimes at(Nanos time) {
    for (; states_.size() > 1 && states_[1].start <= time; states_ = states_.subspan(1))
      add(passed_, states_[1].start);
    StateTimes times = passed_;
    if (!states_.empty()) add(times, std::min(time, end_));
    return times;
  }

 private:
  void add(StateTimes& times, Nanos until) const {
    const Nanos length = std::max<Nanos>(0, until - states_[0].start);
    switch (states_[0].state) {
      case ThreadState::kRunning: times.running += length; break;
      case ThreadState::kRunnable: times.runnable += length; break;
      case ThreadState::kSleeping: times.sleeping += length; break;
      case ThreadState::kBlocked: times.blocked += length; break;
      default: break;
    }
  }

  std::span<const StateChange> states_;
  Nanos end_;
  StateTimes passed_;
};

Nanos percentile_of(std::vector<Nanos>& lengths, double percent) {
  const auto [below, above, fraction] = percentile_neighbours(lengths, percent);
  return below + std::llround(fraction * static_cast<double>(above - below));
}

class SectionTally {
 public:
  explicit SectionTally(const Subject& subject) : subject_(subject), view_(subject.view) {}

  void add(const Work& stretch) {
    const Thread& thread = view_.trace.threads[stretch.thread];
    if (thread.slices.empty()) return;
    StateClock clock(view_.trace, stretch);
    thread_ = stretch.thread;
    is_main_ = view_.trace.is_main_thread(thread_);
    runs_apps_code_ = !is_platforms_thread(view_, thread_);
    const bool has_holes = view_.has_hole(stretch.span);
    for (SliceId id = first_slice(thread, stretch.span.start); id < thread.slices.size(); ++id) {
      const Slice& slice = thread.slices[id];
      if (slice.start >= stretch.span.end) break;
      if (!slice.finished() || (slice.start < stretch.span.start && slice.end <= stretch.span.start))
        continue;
      const Interval span = slice.interval().clipped_to(stretch.span);
      // Across lost events, the end of one slice may have been paired with the start of another.
      if (has_holes && view_.has_hole(span)) continue;
      while (!open_.empty() && open_.back().span.end <= span.start) close(clock);
      open(view_.names[slice], open_.empty() ? span : span.clipped_to(open_.back().span), clock);
    }
    while (!open_.empty()) close(clock);
  }

  Sections finish() {
    Sections sections = {.own_on_main_thread = own_on_main_thread_};
    sections.costliest_first.reserve(rows_.size());
    std::vector<Nanos> lengths;
    for (Row& row : rows_) {
      Section& section = sections.costliest_first.emplace_back(std::move(row.section));
      lengths = section.calls;
      section.p50 = percentile_of(lengths, 50);
      section.p95 = percentile_of(lengths, 95);
      section.threads = row.by_thread.size();
      std::map<std::string, Nanos> by_name;
      for (const auto& [thread, time] : row.by_thread) by_name[group_name(view_, thread)] += time;
      section.thread =
          std::ranges::max_element(by_name, {}, [](const auto& one) { return one.second; })->first;
    }
    std::ranges::sort(sections.costliest_first, [](const Section& one, const Section& other) {
      return one.total != other.total ? one.total > other.total : one.name < other.name;
    });
    return sections;
  }

 private:
  struct Row {
    Section section;
    std::vector<std::pair<ThreadId, Nanos>> by_thread;
    // How many of its slices are open.
    int depth = 0;
  };

  struct Open {
    Interval span;
    // kNone for a slice that is no section.
    std::uint32_t row = kNone;
    // It is a collection or a call for a buffer, or inside one.
    bool in_platform = false;
    // The slices directly inside it are named after the classes of views.
    bool inflates = false;
    bool is_outermost_own = false;
    StateTimes states_before;
  };

  // The outermost finished slice around `time`, else the next. One that never ends hides none of them.
  static SliceId first_slice(const Thread& thread, Nanos time) {
    SliceId first = thread.first_slice_from(time);
    for (SliceId id = thread.slice_at(time); id != kNone && thread.slices[id].finished();
         id = thread.slices[id].parent)
      first = std::min(first, id);
    return first;
  }

  std::uint32_t row_of(const SliceMeaning& meaning, bool is_own) {
    if (meaning.label >= row_by_label_.size()) row_by_label_.resize(meaning.label + 1, kNone);
    std::uint32_t& row = row_by_label_[meaning.label];
    if (row == kNone) {
      row = rows_.size();
      const std::string_view name = view_.names.text_of(meaning.label);
      rows_.push_back(
          {{.name = std::string(name), .is_own = is_own && !is_engines_step(view_, thread_, name)}});
    }
    return row;
  }

  void open(const SliceMeaning& meaning, Interval span, StateClock& clock) {
    // Filled where it stays: copying it there would wait for each of these stores.
    Open& entered = open_.emplace_back();
    const Open* const outer = open_.size() > 1 ? &entered - 1 : nullptr;
    entered.span = span;
    entered.in_platform = holds_no_apps_code(meaning) || (outer != nullptr && outer->in_platform);
    entered.inflates = meaning.phase == UiPhase::kInflation;
    if (outer != nullptr && outer->row != kNone) rows_[outer->row].section.self -= span.length();
    const bool may_be_own = meaning.is_own && runs_apps_code_ && !entered.in_platform;
    if (may_be_own || holds_apps_work(meaning)) {
      bool is_own = may_be_own && subject_.may_have_own && (outer == nullptr || !outer->inflates);
      entered.row = row_of(meaning, is_own);
      is_own = is_own && rows_[entered.row].section.is_own;
      entered.is_outermost_own = is_own && !in_own_;
      in_own_ = in_own_ || is_own;
      Row& row = rows_[entered.row];
      row.section.self += span.length();
      if (row.depth++ == 0) entered.states_before = clock.at(span.start);
    }
  }

  void close(StateClock& clock) {
    const Open& left = open_.back();
    if (left.is_outermost_own) {
      in_own_ = false;
      own_on_main_thread_ += is_main_ ? left.span.length() : 0;
    }
    if (left.row != kNone && --rows_[left.row].depth == 0)
      count_call(rows_[left.row], left, clock.at(left.span.end));
    open_.pop_back();
  }

  void count_call(Row& row, const Open& call, const StateTimes& states_after) const {
    Section& section = row.section;
    const Nanos length = call.span.length();
    if (section.calls.empty() || length > section.longest.span.length())
      section.longest = {thread_, call.span};
    section.calls.push_back(length);
    section.total += length;
    section.on_main_thread += is_main_ ? length : 0;
    if (row.by_thread.empty() || row.by_thread.back().first != thread_)
      row.by_thread.emplace_back(thread_, 0);
    row.by_thread.back().second += length;
    if (length == 0 || sum_of(states_after) - sum_of(call.states_before) != length) return;
    if (!section.states) section.states = StateTimes();
    add_difference(*section.states, states_after, call.states_before);
  }

  const Subject& subject_;
  const TraceView& view_;
  std::vector<std::uint32_t> row_by_label_;
  std::vector<Row> rows_;
  Nanos own_on_main_thread_ = 0;

  // Of the thread that is being walked.
  ThreadId thread_ = kNone;
  bool is_main_ = false;
  bool runs_apps_code_ = false;
  bool in_own_ = false;
  std::vector<Open> open_;
};

}  // namespace

Sections sections_in(const Subject& subject, std::span<const Work> stretches) {
  SectionTally tally(subject);
  for (const Work& stretch : stretches) tally.add(stretch);
  return tally.finish();
}

}  // namespace frameowl::time_use
