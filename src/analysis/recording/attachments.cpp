#include "analysis/recording/attachments.h"

#include <algorithm>
#include <tuple>

#include "analysis/recording/columns.h"
#include "analysis/result/incident_json.h"

namespace frameowl {
namespace {

constexpr std::size_t kJanksKept = 100;
constexpr Nanos kNearby = 5 * kSecond;

struct Sighting {
  const AttachedTrace* trace;
  const Incident* incident;
};

// Snapshots of one ring overlap, and each has its clock a few nanoseconds off. One may have lost an
// incident's threads, or end inside it, so that which knows most of it counts.
std::vector<Sighting> each_once(const std::vector<AttachedTrace>& traces) {
  std::vector<Sighting> all;
  for (const AttachedTrace& trace : traces) {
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

}  // namespace

std::vector<AttachedTrace> attached_traces(const Run& run, Interval window) {
  std::vector<AttachedTrace> traces;
  for (const Attachment& attachment : run.attachments) {
    if (attachment.kind != Attachment::kTrace || !window.contains(attachment.time)) continue;
    AttachedTrace& trace = traces.emplace_back(read_attached(attachment.description));
    trace.attachment = attachment.id;
    trace.time = attachment.time;
  }
  return traces;
}

std::vector<Incident> incidents_of(const std::vector<AttachedTrace>& traces, Interval window) {
  std::vector<Incident> incidents;
  for (const auto [trace, found] : each_once(traces)) {
    Incident incident = *found;
    incident.span =
        trace->offset ? moved_by(incident.span, *trace->offset) : Interval{trace->time, trace->time};
    for (Share& share : incident.breakdown) {
      share.evidence =
          trace->offset && !share.evidence.empty() ? moved_by(share.evidence, *trace->offset) : Interval();
    }
    if (!trace->offset || incident.span.overlaps(window)) incidents.push_back(std::move(incident));
  }
  std::ranges::stable_sort(incidents, {}, [](const Incident& incident) { return incident.span.start; });
  return incidents;
}

std::vector<Jank> longest_janks(const Run& run, Interval window) {
  std::vector<Jank> janks;
  const std::span<const Present> frames = frames_in(run, window);
  JankJudge judge = judge_before(presents_of(run), frames);
  for (const Present& frame : frames) {
    if (const std::optional<JankClass> found = judge.judge(frame.frame_time); found >= JankClass::kJank)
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
