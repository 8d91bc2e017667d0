#include "analysis/recording/attachments.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "analysis/frames/presented_frames.h"
#include "analysis/frames/target.h"
#include "analysis/recording/columns.h"
#include "analysis/result/incident_json.h"
#include "model/live/traced_time.h"

namespace frameowl {
namespace {

constexpr std::size_t kJanksKept = 100;
constexpr Nanos kNearby = 5 * kSecond;
// From the end of a frame's work until it is shown, at most.
constexpr Nanos kWayToScreen = 100 * kMillisecond;

struct Sighting {
  const AttachedTrace* trace;
  const Incident* incident;
};

// Snapshots of one ring overlap, and each has its clock a few nanoseconds off. One may have lost an
// incident's threads, or end inside it, so that which knows most of it counts.
std::vector<Sighting> each_once(const std::vector<AttachedTrace>& traces) {
  std::vector<Sighting> all;
  for (const AttachedTrace& trace : traces) {
    if (trace.trigger.id == kWorstTrigger) continue;
    for (const Incident& incident : trace.incidents) all.push_back({&trace, &incident});
  }
  std::ranges::stable_sort(all, {}, [](const Sighting& one) {
    return std::tuple(one.incident->cause() == Cause::kUnknown, !one.trace->complete,
                      -static_cast<std::int64_t>(one.incident->frames),
                      -one.incident->span.length() / kMillisecond);
  });
  std::vector<Sighting> kept;
  for (const Sighting& next : all) {
    const auto is_same = [&](const Sighting& earlier) {
      const Interval one = earlier.incident->span;
      const Interval other = next.incident->span;
      return earlier.trace != next.trace && one.overlaps(other) &&
             one.clipped_to(other).length() * 2 >= std::min(one.length(), other.length());
    };
    if (std::ranges::none_of(kept, is_same)) kept.push_back(next);
  }
  return kept;
}

Interval moved_by(Interval span, Nanos offset) { return {span.start + offset, span.end + offset}; }

std::optional<std::int64_t> nearest(const Run& run, std::string_view kind, Nanos time) {
  std::optional<std::int64_t> id;
  Nanos least = kNearby + 1;
  for (const Attachment& attachment : run.attachments) {
    if (attachment.kind != kind || std::abs(attachment.time - time) >= least) continue;
    least = std::abs(attachment.time - time);
    id = attachment.id;
  }
  return id;
}

Interval reach_of(const Incident& shown) { return {shown.span.start - kWayToScreen, shown.span.end}; }

void keep_those_still_late(const std::vector<Incident>& late, std::vector<Incident>& incidents) {
  IntervalSet reach;
  for (const Incident& frame : late) reach.add(reach_of(frame));
  std::erase_if(incidents, [&](const Incident& one) {
    return one.kind == Incident::Kind::kFrame && reach.parts_in(one.span).empty();
  });
}

// The trace may see a rest, or a frame in time, where the screen shows a late one. That time is lost too.
void add_unexplained(std::vector<Incident> late, const IntervalSet& searched, const IntervalSet& explained,
                     std::vector<Incident>& incidents) {
  const std::size_t first = incidents.size();
  for (Incident& frame : late) {
    if (!searched.covers(frame.span) || !explained.parts_in(reach_of(frame)).empty()) continue;
    if (incidents.size() == first || incidents.back().span.end < frame.span.start) {
      incidents.push_back(std::move(frame));
      continue;
    }
    Incident& chain = incidents.back();
    chain.span.end = frame.span.end;
    chain.breakdown[0].lost = chain.lost += frame.lost;
    ++chain.frames;
  }
}

}  // namespace

std::vector<AttachedTrace> attached_traces(const Run& run, Interval window) {
  std::vector<AttachedTrace> traces;
  for (const Attachment& attachment : run.attachments) {
    if (attachment.kind != Attachment::kTrace || !window.contains(attachment.time)) continue;
    AttachedTrace& trace = traces.emplace_back(read_attached(attachment.description));
    trace.attachment = attachment.id;
    trace.time = attachment.time;
    limit_to_recording(trace);
  }
  return traces;
}

void limit_to_recording(AttachedTrace& trace, Nanos end) {
  trace.time = std::max<Nanos>(trace.time, 0);
  if (!trace.offset) return;
  const Nanos start = -*trace.offset;
  const std::optional<std::size_t> subject = std::exchange(trace.subject, std::nullopt);
  std::vector<Incident> all = std::exchange(trace.incidents, {});
  for (std::size_t index = 0; index < all.size(); ++index) {
    Interval& span = all[index].span;
    if (span.end <= start || span.start - start >= end) continue;
    span.start = std::max(span.start, start);
    if (index == subject) trace.subject = trace.incidents.size();
    trace.incidents.push_back(std::move(all[index]));
  }
}

Incident on_recording_clock(Incident incident, const AttachedTrace& trace) {
  const std::optional<Nanos> offset = trace.offset;
  incident.span = offset ? moved_by(incident.span, *offset) : Interval{trace.time, trace.time};
  incident.deadline =
      offset && incident.deadline ? std::optional(*incident.deadline + *offset) : std::nullopt;
  for (Share& share : incident.breakdown) {
    share.evidence = offset && !share.evidence.empty()
                         ? moved_by(share.evidence, *offset).clipped_to({0, kMaxTime})
                         : Interval();
  }
  return incident;
}

bool has_another_target(const Run& run, std::optional<double> target_fps) {
  return target_of(run, target_fps) != target_of(run, {});
}

std::vector<Incident> incidents_of(const Run& run, const std::vector<AttachedTrace>& traces, Interval window,
                                   std::optional<double> target_fps) {
  std::vector<Incident> incidents;
  IntervalSet explained;
  const IntervalSet none;
  const IntervalSet& searched = has_live_causes(run) ? run.observed.at(Source::kScheduling).seen() : none;
  for (const auto [trace, found] : each_once(traces)) {
    Incident incident = on_recording_clock(*found, *trace);
    if (!searched.parts_in({incident.span.start, incident.span.end + 1}).empty()) continue;
    if (!trace->offset || incident.span.overlaps(window)) incidents.push_back(std::move(incident));
  }
  for (const Attachment& attachment : run.attachments) {
    if (attachment.kind != kIncidentsAttachment || attachment.time >= window.end) continue;
    AttachedTrace fresh = read_attached(attachment.description);
    limit_to_recording(fresh);
    for (Incident& found : fresh.incidents) {
      Incident incident = on_recording_clock(std::move(found), fresh);
      explained.add(incident.span);
      if (incident.span.overlaps(window)) incidents.push_back(std::move(incident));
    }
  }
  if (!searched.empty()) {
    std::vector<Incident> late = late_presents(run, run.surfaces[0], window, target_fps);
    if (has_another_target(run, target_fps)) keep_those_still_late(late, incidents);
    add_unexplained(std::move(late), searched, explained, incidents);
  }
  std::ranges::stable_sort(incidents, {}, [](const Incident& incident) { return incident.span.start; });
  return incidents;
}

std::vector<Cause> unchecked_causes_of(const Run& run, const App& app) {
  // The flight recorder traces only some moments, so it rules no cause out.
  std::vector<Cause> unchecked = causes_besides({});
  const auto last = std::ranges::find(run.attachments.rbegin(), run.attachments.rend(), kTracedAttachment,
                                      &Attachment::kind);
  const std::optional<TracedTime> traced =
      last != run.attachments.rend() ? traced_time_of(*last) : std::nullopt;
  if (traced && !traced->span.empty()) {
    std::erase_if(unchecked, [&](Cause cause) {
      return std::ranges::count(traced->unchecked_causes, info_of(cause).id) == 0;
    });
  }
  for (const CulpritTotal& total : app.culprits) std::erase(unchecked, total.culprit.cause);
  return unchecked;
}

std::vector<Jank> longest_janks(const Run& run, Interval window) {
  std::vector<Jank> janks;
  const std::span<const Present> frames = frames_in(run, window);
  JankJudge judge = judge_before(presents_of(run), frames);
  for (const Present& frame : frames) {
    if (const std::optional<JankClass> found = judge.judge(frame.frame_time.get()); found >= JankClass::kJank)
      janks.push_back({frame.time, *frame.frame_time, found == JankClass::kBigJank});
  }
  std::ranges::stable_sort(janks, std::greater(), &Jank::frame_time);
  janks.resize(std::min(janks.size(), kJanksKept));
  std::ranges::stable_sort(janks, {}, &Jank::time);
  for (Jank& jank : janks) {
    jank.screenshot = nearest(run, Attachment::kScreenshot, jank.time);
    jank.trace = nearest(run, Attachment::kTrace, jank.time);
  }
  return janks;
}

}  // namespace frameowl
