#include "analysis/recording/incident_finder.h"

#include <algorithm>
#include <utility>

namespace frameowl {
namespace {

// After an incident: the frames that it made late, and SurfaceFlinger's word on them.
constexpr Nanos kAftermath = 300 * kMillisecond;
// Before it: typical frames, the app's pace, and the work that it waited for.
constexpr Nanos kContext = 1500 * kMillisecond;
// Late frames can follow each other without end. Such a chain is told in parts.
constexpr Nanos kLongestChain = 5 * kSecond;
constexpr Nanos kShortestRestOfChain = kSecond;
constexpr Nanos kLongDrawing = 100 * kMillisecond;
constexpr std::size_t kMostRemembered = 2000;

// The layers of one frame share it, and so do the ways to find that frame.
Nanos identity_of(const Frame& frame) { return frame.ui ? frame.ui->span.start : frame.span.start; }

bool is_mostly_in(Interval span, Interval other) {
  return span.overlaps(other) && span.clipped_to(other).length() * 2 >= span.length();
}

// Since when the main thread is in a message that has not ended. Only its end shows that it was a stall.
std::optional<Nanos> start_of_open_message(const Run& run, ProcessId process, const App& app) {
  const ThreadId id = run.processes[process].main_thread;
  if (id == kNone || !app.has_ui_thread) return std::nullopt;
  const Thread& thread = run.threads[id];
  if (thread.slices.empty() || (!thread.states.empty() && thread.states.back().state == ThreadState::kDead))
    return std::nullopt;
  // A slice around whole frames is the loop itself, or has lost its end.
  Nanos last_frame = 0;
  for (const Frame& frame : app.frames) {
    if (frame.process == process) last_frame = std::max(last_frame, identity_of(frame));
  }
  std::optional<Nanos> start;
  for (SliceId at = thread.slices.size() - 1; at != kNone; at = thread.slices[at].parent) {
    if (!thread.slices[at].finished() && thread.slices[at].start >= last_frame)
      start = thread.slices[at].start;
  }
  return start;
}

// A game's frame lasts from one swap to the next, however long that takes.
Nanos start_of_last_swap(const App& app) {
  const auto swap =
      std::ranges::find(app.frames.rbegin(), app.frames.rend(), FrameSource::kSwap, &Frame::source);
  return swap == app.frames.rend() ? kMaxTime : swap->span.start;
}

// Of the first long piece of drawing that is not over by `time`. Nothing tells of its frame until it is.
Nanos start_of_long_drawing(const Run& run, const App& app, Nanos time) {
  const auto is_long_and_open = [&](const Slice& slice) {
    return slice.end >= time && std::min(slice.end, run.span.end) - slice.start >= kLongDrawing;
  };
  Nanos start = kMaxTime;
  for (const ProcessId process : app.processes) {
    for (const ThreadId id : run.processes[process].threads) {
      const Thread& thread = run.threads[id];
      const std::string_view name = run.strings[thread.name];
      if (name != "RenderThread" && name != "GPU completion") continue;
      const auto open = std::ranges::find_if(thread.slices, is_long_and_open);
      if (open != thread.slices.end()) start = std::min(start, open->start);
    }
  }
  return start;
}

IntervalSet seen_part(Interval span, const Run& run, const Health& health) {
  IntervalSet seen;
  if (span.empty() || !run.observed.contains(Source::kScheduling)) return seen;
  // A phone that is being polled is never idle for longer.
  seen.add(span.clipped_to({run.sched_span.start - kAftermath, run.sched_span.end + kAftermath}));
  for (const auto& [source, coverage] : health.coverage) {
    if (source == Source::kStacks || source == Source::kHeap) continue;
    for (const Gap& gap : coverage.unseen) seen.remove(gap.span);
    for (const Gap& gap : coverage.doubtful) seen.remove(gap.span);
  }
  return seen;
}

}  // namespace

IncidentFinder::IncidentFinder(AnalysisOptions options) : options_(std::move(options)) {
  options_.incidents_only = true;
}

std::vector<Cause> IncidentFinder::unchecked_causes() const {
  return unchecked_ ? *unchecked_ : causes_besides({});
}

// The kernel tells a frequency only when it changes, and the highest one only by reaching it.
void IncidentFinder::carry_frequencies(Stretch& stretch) {
  Run& run = stretch.run;
  for (const Counter& counter : run.counters) {
    if (counter.kind == CounterKind::kCpuFrequency || counter.kind == CounterKind::kCpuLimit)
      frequencies_.try_emplace({counter.kind, counter.owner});
  }
  for (auto& [key, known] : frequencies_) {
    const auto [kind, cpu] = key;
    const Counter* const found = run.find_counter(kind, cpu);
    Counter& counter = found != nullptr ? run.counters[found - run.counters.data()]
                                        : run.counters.emplace_back(Counter{kind, cpu});
    std::vector<CounterSample>& samples = counter.samples;
    // Those from before the stretch is whole may have others missing between them.
    const Nanos from = stretch.whole.start;
    const auto before = std::ranges::lower_bound(known.recent, from, {}, &CounterSample::time);
    if (before != known.recent.begin() && !stretch.is_second_look) {
      samples.erase(samples.begin(), std::ranges::lower_bound(samples, from, {}, &CounterSample::time));
      samples.insert(samples.begin(), *std::prev(before));
    }
    for (const CounterSample& sample : samples) known.highest = std::max(known.highest, sample.value);
    if (!stretch.is_second_look) known.recent = samples;
    if (cpu >= 0 && cpu < std::ssize(run.cpus))
      run.cpus[cpu].max_khz = std::max(run.cpus[cpu].max_khz, static_cast<std::uint32_t>(known.highest));
  }
}

Analysis IncidentFinder::analyze_stretch(const Stretch& stretch) {
  AnalysisOptions options = options_;
  if (!stretch.app.empty()) options.app = stretch.app;
  Analysis analysis = analyze(stretch.run, options);
  const std::vector<Cause>& lacking = analysis.health.unchecked_causes;
  if (!unchecked_) unchecked_ = lacking;
  std::erase_if(*unchecked_, [&](Cause cause) { return std::ranges::count(lacking, cause) == 0; });
  return analysis;
}

// False if nothing of it is new.
bool IncidentFinder::leave_out_given(Incident& incident, std::span<const Frame* const> frames) const {
  const bool is_stall = incident.kind == Incident::Kind::kStall;
  // A long frame of which FrameTimeline has not told yet looks like a stall.
  const Interval own = is_stall || frames.empty() || !frames[0]->ui ? incident.span : frames[0]->ui->span;
  const auto is_same = [&](const Given& given) {
    return (given.is_stall || is_stall || frames.empty()) && is_mostly_in(own, given.span);
  };
  if (std::ranges::any_of(given_, is_same)) return false;
  const auto is_given = [&](const Frame* frame) { return given_frames_.contains(identity_of(*frame)); };
  const auto rest = std::ranges::find_if(frames.rbegin(), frames.rend(), is_given).base();
  if (rest == frames.begin() || is_stall) return true;
  if (rest == frames.end() || incident.span.end - (*rest)->span.start < kShortestRestOfChain) return false;
  incident.span.start = (*rest)->span.start;
  incident.frames = frames.end() - rest;
  incident.deadline = (*rest)->deadline;
  return true;
}

void IncidentFinder::remember(const Incident& incident, std::span<const Frame* const> frames) {
  if (given_.size() == kMostRemembered) given_.erase(given_.begin(), given_.begin() + kMostRemembered / 2);
  given_.push_back({incident.span, incident.kind == Incident::Kind::kStall});
  for (const Frame* frame : frames) given_frames_.insert(identity_of(*frame));
  while (given_frames_.size() > kMostRemembered) given_frames_.erase(given_frames_.begin());
}

// Returns the start of the first that is not over yet, or `horizon`.
Nanos IncidentFinder::take_incidents(const Stretch& stretch, App& app, Nanos horizon, Found& found) {
  std::vector<std::vector<const Frame*>> frames_of(app.incidents.size());
  for (const Frame& frame : app.frames) {
    if (frame.incident < frames_of.size()) frames_of[frame.incident].push_back(&frame);
  }
  Nanos open_from = horizon;
  for (std::size_t index = 0; index < app.incidents.size(); ++index) {
    Incident& incident = app.incidents[index];
    const std::vector<const Frame*>& frames = frames_of[index];
    // Only FrameTimeline tells of a time that is past. Any other news of it comes from the stretch's edge.
    const bool may_be_late = !frames.empty() && frames[0]->source == FrameSource::kTimeline &&
                             incident.span.start >= stretch.whole.start + kAftermath;
    const bool is_past = incident.span.end <= searched_until_ || stretch.is_second_look;
    if ((is_past && !may_be_late) || !leave_out_given(incident, frames)) continue;
    if (incident.span.start < stretch.whole.start && incident.kind == Incident::Kind::kFrame) {
      out_of_reach_.push_back(incident.span);
      continue;
    }
    const bool is_long_chain = frames.size() > 1 && incident.kind == Incident::Kind::kFrame &&
                               horizon - frames[0]->span.end > kLongestChain;
    if (incident.span.end > horizon && !is_long_chain) {
      open_from = std::min(open_from, incident.span.start);
      continue;
    }
    remember(incident, frames);
    found.incidents.push_back(std::move(incident));
  }
  return open_from;
}

void IncidentFinder::forget_trace() {
  frequencies_.clear();
  given_.clear();
  given_frames_.clear();
  searched_until_ = keep_from_ = 0;
}

IncidentFinder::Found IncidentFinder::take(Stretch& stretch) {
  Found found;
  const Run& run = stretch.run;
  if (!run.threads.empty() && !stretch.whole.empty()) {
    carry_frequencies(stretch);
    Analysis analysis = analyze_stretch(stretch);
    const bool is_final = stretch.is_last || stretch.is_second_look;
    const Nanos horizon = is_final ? kMaxTime : stretch.whole.end - kAftermath;
    Nanos until = std::min(horizon, stretch.whole.end);
    Nanos needed_from = kMaxTime;
    for (App& app : analysis.apps) {
      found.has_frames |= !app.frames.empty() && app.frames.back().span.end >= stretch.whole.start;
      // What came just before may turn out to be part of that frame.
      const Nanos drawn = is_final ? kMaxTime : start_of_long_drawing(run, app, horizon) - kAftermath;
      until = std::min(until, take_incidents(stretch, app, std::min(horizon, drawn), found));
      for (const ProcessId process : is_final ? std::vector<ProcessId>() : app.processes)
        until = std::min(until, start_of_open_message(run, process, app).value_or(kMaxTime));
      needed_from = std::min(needed_from, start_of_last_swap(app));
    }
    std::ranges::stable_sort(found.incidents, {}, [](const Incident& one) { return one.span.start; });
    if (stretch.is_second_look) return found;
    const Interval fresh = {std::max(searched_until_, stretch.whole.start), until};
    found.searched = seen_part(fresh, run, analysis.health);
    for (const Interval span : std::exchange(out_of_reach_, {})) found.searched.remove(span);
    searched_until_ = std::max(searched_until_, until);
    keep_from_ = std::min(needed_from, until) - kContext;
  } else if (!stretch.is_second_look) {
    keep_from_ = std::max(keep_from_, stretch.whole.end - kContext);
  }
  if (stretch.is_last) forget_trace();
  return found;
}

}  // namespace frameowl
