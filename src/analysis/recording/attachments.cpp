#include "analysis/recording/attachments.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "analysis/recording/columns.h"

namespace frameowl::recorded {
namespace {

using Json = nlohmann::json;

constexpr std::size_t kJanksKept = 100;
constexpr Nanos kNearby = 5 * kSecond;
constexpr double kLongestLossMs = 1e9;

const Json& member(const Json& object, const char* name) {
  static const Json null;
  const auto found = object.find(name);
  return found == object.end() ? null : *found;
}

std::string text_of(const Json& value) { return value.is_string() ? value.get<std::string>() : ""; }

AttachedTrace trace_of(const Attachment& attachment) {
  const Json root = Json::parse(attachment.description, nullptr, false);
  AttachedTrace trace = {attachment.id, attachment.time, text_of(member(root, "trigger"))};
  const Json& incidents = member(root, "incidents");
  if (!incidents.is_array()) return trace;
  for (const Json& incident : incidents) {
    const Json& start = member(incident, "start_ns");
    const Json& end = member(incident, "end_ns");
    const Json& lost = member(incident, "lost_ms");
    if (!start.is_number_integer() || !end.is_number_integer() || !lost.is_number() ||
        !(std::abs(lost.get<double>()) < kLongestLossMs))
      continue;
    trace.incidents.push_back({{start.get<Nanos>(), end.get<Nanos>()},
                               lost.get<double>(),
                               text_of(member(incident, "cause")),
                               text_of(member(incident, "culprit"))});
  }
  return trace;
}

Cause cause_named(std::string_view id) {
  for (std::size_t index = 0; index < kCauseCount; ++index) {
    if (info_of(static_cast<Cause>(index)).id == id) return static_cast<Cause>(index);
  }
  return Cause::kUnknown;
}

std::optional<std::int64_t> nearest(const Recording& recording, std::string_view kind, Nanos time) {
  std::optional<std::int64_t> id;
  Nanos least = kNearby + 1;
  for (const Attachment& attachment : recording.attachments) {
    if (attachment.kind != kind || std::abs(attachment.time - time) >= least) continue;
    least = std::abs(attachment.time - time);
    id = attachment.id;
  }
  return id;
}

}  // namespace

std::vector<AttachedTrace> attached_traces(const Recording& recording, Interval window) {
  std::vector<AttachedTrace> traces;
  for (const Attachment& attachment : recording.attachments) {
    if (attachment.kind == Attachment::kTrace && window.contains(attachment.time))
      traces.push_back(trace_of(attachment));
  }
  return traces;
}

std::vector<Incident> incidents_of(const std::vector<AttachedTrace>& traces) {
  std::vector<Incident> incidents;
  // Snapshots of one ring overlap.
  std::set<std::pair<Nanos, Nanos>> seen;
  for (const AttachedTrace& trace : traces) {
    for (const auto& [span, lost_ms, cause, culprit] : trace.incidents) {
      if (!seen.emplace(span.start, span.end).second) continue;
      const Share share = {cause_named(cause), UiPhase::kOther, std::llround(lost_ms * kMillisecond),
                           culprit};
      incidents.push_back({Incident::Kind::kFrame, {trace.time, trace.time}, share.lost, {share}, 1});
    }
  }
  return incidents;
}

std::vector<Jank> longest_janks(const Recording& recording, Interval window) {
  std::vector<Jank> janks;
  for (const Present& frame : frames_in(recording, window)) {
    if (const std::optional<JankClass> found = jank_of(recording, frame); found >= JankClass::kJank)
      janks.push_back({frame.time, *frame.frame_time, found == JankClass::kBigJank});
  }
  std::ranges::stable_sort(janks, std::greater(), &Jank::frame_time);
  janks.resize(std::min(janks.size(), kJanksKept));
  std::ranges::stable_sort(janks, {}, &Jank::time);
  for (Jank& jank : janks) {
    jank.screenshot = nearest(recording, Attachment::kScreenshot, jank.time);
    jank.trace = nearest(recording, Attachment::kTrace, jank.time);
  }
  return janks;
}

}  // namespace frameowl::recorded
