#include "analysis/causes/incidents.h"

#include <algorithm>
#include <map>

#include "analysis/causes/baseline.h"
#include "analysis/causes/breakdown.h"
#include "analysis/causes/call_tree.h"
#include "analysis/causes/leashes.h"
#include "analysis/causes/own_pace.h"
#include "analysis/causes/share_maker.h"
#include "analysis/causes/stalls.h"
#include "analysis/frames/engines_of.h"
#include "base/parallel.h"

namespace frameowl {
namespace {

// A stall, or the layers of one frame that missed its deadline, before knock-on frames are folded in.
struct Candidate {
  Incident incident;
  CriticalPath path;
  // The last to finish comes first. Empty for a stall.
  std::vector<Frame*> frames;
  // The time on its threads that earlier candidates account for, and how much of its path lies there.
  std::vector<Work> explained;
  Nanos inherited = 0;
  const Baseline* baseline = nullptr;
};

Candidate frame_candidate(const TraceView& view, std::vector<Frame*> layers) {
  std::ranges::stable_sort(layers, {}, [](const Frame* frame) {
    return std::pair(frame->blame != Blame::kApp, -frame->span.end);
  });
  const Frame& frame = *layers.front();
  Candidate candidate{.path = path_of_frame(view, frame), .frames = std::move(layers)};
  candidate.incident.span = {
      start_of_path(frame), std::max({frame.span.end, candidate.path.compositor.end, frame.passed_over.end})};
  candidate.incident.frames = candidate.frames.size();
  candidate.incident.deadline = frame.deadline;
  return candidate;
}

// Each moment of a thread is explained once: by a stall if it is in one, else by the earliest frame.
void share_out_time(std::vector<Candidate>& candidates) {
  constexpr std::size_t kNearby = 8;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    if (candidates[i].frames.empty()) continue;
    for (std::size_t other = i - std::min(i, kNearby); other < std::min(candidates.size(), i + kNearby);
         ++other) {
      if (other >= i && !candidates[other].frames.empty()) continue;
      std::ranges::copy_if(candidates[other].path.legs, std::back_inserter(candidates[i].explained),
                           [&](const Work& leg) { return leg.span.overlaps(candidates[i].incident.span); });
    }
    std::ranges::stable_sort(candidates[i].explained, {}, [](const Work& work) { return work.span.start; });
  }
}

std::vector<Candidate> find_candidates(const TraceView& view, const Leashes& leashes, App& app,
                                       Interval window) {
  std::vector<Candidate> candidates;
  std::map<std::pair<ProcessId, std::int64_t>, std::vector<Frame*>> by_vsync;
  for (Frame& frame : app.frames) {
    if (frame.missed() ? !leashes.is_lent(frame) : leashes.moved_one_late(frame))
      by_vsync[{frame.process, frame.ui ? frame.ui->span.start : frame.span.start}].push_back(&frame);
  }
  const auto is_anothers = [&](const Frame& frame) { return frame.missed() && leashes.is_lent(frame); };
  if (const auto lent = std::ranges::count_if(app.frames, is_anothers); lent > 0) {
    app.notes.push_back(
        say("Of the late frames, {} are layers of window animations, which other apps move. Their causes are "
            "listed under those apps, where known.",
            lent));
  }
  candidates.reserve(by_vsync.size());
  for (auto& [key, layers] : by_vsync) candidates.push_back(frame_candidate(view, std::move(layers)));
  for (const ProcessId process : app.has_ui_thread ? app.processes : std::vector<ProcessId>()) {
    for (const Work& stall : find_stalls(view, process, app.frames, window)) {
      candidates.push_back({{Incident::Kind::kStall, stall.span}, path_of_stall(view, stall)});
    }
  }
  // By when each one's own work began, so that a stall comes before the frame that it held up.
  std::ranges::stable_sort(candidates, {}, [](const Candidate& one) {
    if (one.frames.empty()) return one.incident.span.start;
    return one.frames[0]->ui ? one.frames[0]->ui->span.start : one.frames[0]->span.start;
  });
  share_out_time(candidates);
  return candidates;
}

Nanos overrun_of(const Frame& frame) {
  return std::max<Nanos>(0, frame.span.end - frame.deadline.value_or(frame.span.end));
}

// For a frame in which nothing took longer than usual.
Share unexplained(const TraceView& view, const Candidate& candidate) {
  const Frame* const frame = candidate.frames.empty() ? nullptr : candidate.frames[0];
  Share share = {{.form = "typical"}, 0, {}, candidate.incident.span};
  if (frame != nullptr && frame->blame == Blame::kCompositor)
    share = ShareMaker(view, candidate.path).make({.time = share.evidence, .cause = Cause::kCompositor}, {});
  share.lost = frame != nullptr && frame->deadline ? overrun_of(*frame) : candidate.incident.span.length();
  return share;
}

void explain(const TraceView& view, Candidate& candidate) {
  PathWalker walker = walk_path(view, candidate.path, candidate.explained);
  candidate.inherited = walker.inherited;
  Incident& incident = candidate.incident;
  candidate.baseline->split_off_slow_cpu(walker.spans,
                                         candidate.frames.empty() ? nullptr : candidate.frames[0]);
  if (!candidate.frames.empty() && candidate.frames[0]->passed_over.empty())
    candidate.baseline->subtract(walker.spans);
  const Frame* const frame = candidate.frames.empty() ? nullptr : candidate.frames[0];
  if (frame != nullptr) mark_own_cap(view, *frame, walker.spans);
  incident.breakdown = frame != nullptr && frame->is_held_back
                           ? std::vector{share_of_holding_back(*frame)}
                           : break_down(view, candidate.path, walker.spans);
  if (incident.breakdown.empty()) incident.breakdown = {unexplained(view, candidate)};
  const catalog::Engine* const engine =
      frame != nullptr ? engine_of_frame(view, *frame) : candidate.path.pipeline.engine;
  for (Share& share : incident.breakdown) share.culprit.engine = engine;

  const auto add_thread = [&](const NamedThread& thread) {
    if (thread.id != kNone && std::ranges::count(incident.threads, thread.id, &NamedThread::id) == 0)
      incident.threads.push_back(thread);
  };
  for (const Work& leg : candidate.path.legs) add_thread(view.named(leg.thread));
  for (const Share& share : incident.breakdown) {
    incident.lost += share.lost;
    add_thread(share.thread);
    add_thread(share.counterpart);
  }
  // With no typical frame to take off, a game's frame loses only what it took beyond the pace.
  if (frame != nullptr && frame->source == FrameSource::kSwap && !candidate.baseline->typical_frame_ms()) {
    const Nanos beyond = frame->span.length() - frame->pace.interval;
    if (beyond > 0 && beyond < incident.lost) scale_to(beyond, incident);
  }
  incident.calls = call_tree(view, candidate.path.legs, incident.breakdown);
}

// Whether a frame would have been on time but for the incident before it.
bool is_knock_on(const Candidate& candidate, const Incident& earlier) {
  if (candidate.frames.empty()) return false;
  const Frame& frame = *candidate.frames[0];
  if (frame.is_held_back) return false;
  // An earlier frame that was passed over keeps this one in the queue.
  if (!frame.passed_over.empty()) return !frame.latch && frame.passed_over.start <= earlier.span.end;
  if (frame.blame == Blame::kCompositor) {
    const Interval delay = candidate.path.compositor;
    return earlier.cause() == Cause::kCompositor &&
           (delay.empty() ? frame.span.start : delay.start) < earlier.span.end;
  }
  if (candidate.inherited > 0 && candidate.inherited >= overrun_of(frame)) return true;
  if (frame.source == FrameSource::kSwap || candidate.incident.span.start >= earlier.span.end) return false;
  // It overlaps the earlier frame, and only queued behind that one or was replaced in the rush after it.
  const Cause cause = candidate.incident.cause();
  const bool only_queued =
      cause == Cause::kBufferWait ||
      (cause == Cause::kGpu && earlier.cause() == Cause::kGpu && candidate.incident.lost < earlier.lost);
  return only_queued || overrun_of(frame) == 0;
}

void fold_into_incidents(std::vector<Candidate>& candidates, App& app) {
  for (Candidate& candidate : candidates) {
    if (!app.incidents.empty() && is_knock_on(candidate, app.incidents.back())) {
      Incident& earlier = app.incidents.back();
      earlier.frames += candidate.frames.size();
      if (earlier.kind == Incident::Kind::kFrame)
        earlier.span.end = std::max(earlier.span.end, candidate.incident.span.end);
    } else {
      // What an earlier incident explains is no part of this one.
      if (candidate.inherited > 0 && !app.incidents.empty() && !candidate.frames.empty()) {
        const Frame& frame = *candidate.frames[0];
        const Nanos own_start = std::min(frame.span.start, frame.ui ? frame.ui->span.start : kMaxTime);
        candidate.incident.span.start =
            std::clamp(app.incidents.back().span.end, candidate.incident.span.start, own_start);
      }
      app.incidents.push_back(std::move(candidate.incident));
    }
    for (Frame* frame : candidate.frames) frame->incident = app.incidents.size() - 1;
  }
}

}  // namespace

void explain_incidents(const TraceView& view, std::span<App> apps, Interval window, unsigned threads) {
  const Leashes leashes(view);
  std::vector<std::optional<Baseline>> baselines(apps.size());
  std::vector<std::vector<Candidate>> by_app(apps.size());
  parallel_for(apps.size(), threads, [&](std::size_t app) {
    by_app[app] = find_candidates(view, leashes, apps[app], window);
    apps[app].typical_frame_ms = baselines[app].emplace(view, apps[app].frames).typical_frame_ms();
    for (Candidate& candidate : by_app[app]) candidate.baseline = &*baselines[app];
  });

  std::vector<Candidate*> all;
  for (std::vector<Candidate>& candidates : by_app) {
    for (Candidate& candidate : candidates) all.push_back(&candidate);
  }
  parallel_for(all.size(), threads, [&](std::size_t index) { explain(view, *all[index]); });

  for (std::size_t app = 0; app < apps.size(); ++app) {
    fold_into_incidents(by_app[app], apps[app]);
    apps[app].culprits = rank_culprits(apps[app].incidents);
  }
}

}  // namespace frameowl
