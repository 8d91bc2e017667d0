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
constexpr double kLargestNumber = 1e9;

const Json& member(const Json& object, const char* name) {
  static const Json null;
  const auto found = object.find(name);
  return found == object.end() ? null : *found;
}

std::string text_of(const Json& value) { return value.is_string() ? value.get<std::string>() : ""; }

std::optional<double> number_of(const Json& value) {
  const bool fits = value.is_number() && std::abs(value.get<double>()) < kLargestNumber;
  return fits ? std::optional(value.get<double>()) : std::nullopt;
}

std::optional<Nanos> time_of(const Json& value) {
  const bool fits = value.is_number_unsigned() && value.get<std::uint64_t>() <= kMaxTime;
  return fits ? std::optional(value.get<Nanos>()) : std::nullopt;
}

template <class Enum>
Enum named(const Json& id, std::size_t count, Enum otherwise) {
  for (std::size_t index = 0; index < count; ++index) {
    if (info_of(static_cast<Enum>(index)).id == text_of(id)) return static_cast<Enum>(index);
  }
  return otherwise;
}

Share share_of(const Json& entry, double ms, const char* where) {
  return {named(member(entry, "cause"), kCauseCount, Cause::kUnknown),
          named(member(entry, "phase"), kUiPhaseCount, UiPhase::kOther), std::llround(ms * kMillisecond),
          text_of(member(entry, where)), text_of(member(entry, "detail"))};
}

// A description that has none gives all the time to its top culprit.
std::vector<Share> breakdown_of(const Json& entry, double lost_ms) {
  std::vector<Share> shares;
  for (const Json& share : member(entry, "breakdown")) {
    if (const std::optional<double> ms = number_of(member(share, "ms")))
      shares.push_back(share_of(share, *ms, "where"));
  }
  if (shares.empty()) shares.push_back(share_of(entry, lost_ms, "culprit"));
  return shares;
}

std::optional<AttachedTrace::Incident> incident_of(const Json& entry) {
  const std::optional<Nanos> start = time_of(member(entry, "start_ns"));
  const std::optional<Nanos> end = time_of(member(entry, "end_ns"));
  const std::optional<double> lost_ms = number_of(member(entry, "lost_ms"));
  if (!start || !end || !lost_ms) return std::nullopt;
  AttachedTrace::Incident incident = {
      {*start, *end}, *lost_ms, text_of(member(entry, "cause")), text_of(member(entry, "culprit"))};
  if (const std::optional<double> seconds = number_of(member(entry, "t")))
    incident.time = std::llround(*seconds * kSecond);
  incident.triggered = member(entry, "triggered") == true;
  if (text_of(member(entry, "kind")) == name_of(Incident::Kind::kStall))
    incident.kind = Incident::Kind::kStall;
  incident.frames = static_cast<std::size_t>(std::max(0.0, number_of(member(entry, "frames")).value_or(1)));
  incident.breakdown = breakdown_of(entry, *lost_ms);
  return incident;
}

AttachedTrace trace_of(const Attachment& attachment) {
  const Json root = Json::parse(attachment.description, nullptr, false);
  AttachedTrace trace = {attachment.id, attachment.time, text_of(member(root, "trigger"))};
  const Json& incidents = member(root, "incidents");
  trace.complete = incidents.is_array() && member(root, "complete") != false;
  for (const Json& entry : incidents) {
    if (auto incident = incident_of(entry)) trace.incidents.push_back(std::move(*incident));
  }
  return trace;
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

std::vector<Incident> incidents_of(const std::vector<AttachedTrace>& traces, Interval window) {
  std::vector<Incident> incidents;
  // Snapshots of one ring overlap.
  std::set<Nanos> seen;
  for (const AttachedTrace& trace : traces) {
    for (const AttachedTrace::Incident& one : trace.incidents) {
      const Interval span =
          one.time ? Interval{*one.time, *one.time + one.span.length()} : Interval{trace.time, trace.time};
      if ((one.time && !span.overlaps(window)) || !seen.insert(one.span.start).second) continue;
      incidents.push_back(
          {one.kind, span, std::llround(one.lost_ms * kMillisecond), one.breakdown, one.frames});
    }
  }
  std::ranges::stable_sort(incidents, {}, [](const Incident& incident) { return incident.span.start; });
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
