#include "model/live/traced_time.h"

#include <algorithm>
#include <iterator>

#include "catalog/reasons.h"
#include "model/presents.h"
#include "model/raw_json.h"

namespace frameowl {
namespace {

// A frame or two at the edge of a still time may be in the trace of the time beside it.
constexpr std::size_t kFewestMissedFrames = 3;

// A process's end and start are noticed up to a tick after them.
void name_time_without_process(const Run& run, Observed& observed) {
  IntervalSet absent;
  const auto add = [&](Interval span) { absent.add({span.start - kTickPeriod, span.end + kTickPeriod}); };
  for (const Series& series : run.series) {
    const auto& names = series.reason_names;
    const auto why = std::ranges::find(names, metrics::reason::kNotRunning);
    // Another process of the app may come and go.
    if (why == names.end() || !series.key.instance.empty()) continue;
    for (std::size_t place = 0; place < series.reasons.size(); ++place) {
      if (series.reasons[place] == why - names.begin()) add(run.span_of(series, place));
    }
  }
  for (const Mark& mark : run.marks) {
    if (mark.kind == "exit" || mark.kind == "restart") add({mark.time, mark.time});
  }
  for (const Interval span : absent.parts()) observed.lose(span.clipped_to(run.span), "no-process");
}

}  // namespace

bool is_file(const Attachment& attachment) {
  return attachment.kind != kIncidentsAttachment && attachment.kind != kTracedAttachment;
}

std::vector<Attachment> files_of(const Run& run) {
  std::vector<Attachment> files;
  std::ranges::copy_if(run.attachments, std::back_inserter(files), is_file);
  return files;
}

Attachment attachment_of(const TracedTime& traced) {
  const Json json{{"end_ns", traced.span.end},
                  {"unchecked_causes", Json::array_of(traced.unchecked_causes)},
                  {"lacks_frames", traced.lacks_frames}};
  return {.time = traced.span.start, .kind = kTracedAttachment, .description = json.text()};
}

std::optional<TracedTime> traced_time_of(const Attachment& attachment) {
  if (attachment.kind != kTracedAttachment) return std::nullopt;
  const RawValue root = parse_json(attachment.description).value_or(RawValue());
  const Nanos end = root["end_ns"].integer().value_or(-1);
  if (attachment.time < 0 || end < attachment.time || end > kMaxTime / 2) return std::nullopt;
  TracedTime traced = {.span = {attachment.time, end}, .lacks_frames = root["lacks_frames"].is_true()};
  traced.unchecked_causes.reserve(root["unchecked_causes"].items().size());
  for (const RawValue& id : root["unchecked_causes"].items()) traced.unchecked_causes.push_back(id.text());
  return traced;
}

std::optional<Observed> observe_tracing(const Run& run) {
  if (std::ranges::count(run.attachments, kTracedAttachment, &Attachment::kind) == 0) return std::nullopt;
  Observed observed;
  observed.lose(run.span, kTraceLost);
  name_time_without_process(run, observed);
  Nanos began = 0;
  Nanos ended = 0;
  for (const Attachment& attachment : run.attachments) {
    const std::optional<TracedTime> traced = traced_time_of(attachment);
    if (!traced) continue;
    const Interval span = traced->span;
    if (span.empty()) {
      began = std::max(began, span.start);
      continue;
    }
    ended = std::max(ended, span.end);
    if (traced->lacks_frames && presents_in(run.surfaces[0].presents, span).size() >= kFewestMissedFrames) {
      observed.lose(span, "frames-untraced");
    } else {
      observed.see(span);
    }
  }
  if (ended == 0) return observed;
  const Interval tail = {ended, run.span.end};
  if (began > 0 && began <= kLongestLeadIn) observed.excuse({0, began});
  if (!tail.empty() && tail.length() <= kLongestTraceTail) observed.excuse(tail);
  return observed;
}

bool was_trace_refused(const Run& run) {
  return run.capture.live &&
         std::ranges::any_of(run.capture.live->subject.warnings, [](const std::string& warning) {
           return warning.starts_with("Causes will be missing");
         });
}

}  // namespace frameowl
