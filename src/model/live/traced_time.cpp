#include "model/live/traced_time.h"

#include <algorithm>
#include <iterator>

#include "model/raw_json.h"

namespace frameowl {
namespace {

// A trace may take this long to begin, and its end may fall this short of the run's.
constexpr Nanos kLongestLeadIn = 3 * kSecond;
constexpr Nanos kLongestTail = kSecond;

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
  const Json json{{"end_ns", traced.span.end}, {"unchecked_causes", Json::array_of(traced.unchecked_causes)}};
  return {.time = traced.span.start, .kind = kTracedAttachment, .description = json.text()};
}

std::optional<TracedTime> traced_time_of(const Attachment& attachment) {
  if (attachment.kind != kTracedAttachment) return std::nullopt;
  const RawValue root = parse_json(attachment.description).value_or(RawValue());
  const Nanos end = root["end_ns"].integer().value_or(-1);
  if (attachment.time < 0 || end < attachment.time || end > kMaxTime / 2) return std::nullopt;
  TracedTime traced = {{attachment.time, end}};
  traced.unchecked_causes.reserve(root["unchecked_causes"].items().size());
  for (const RawValue& id : root["unchecked_causes"].items()) traced.unchecked_causes.push_back(id.text());
  return traced;
}

std::optional<Observed> observe_tracing(const Run& run) {
  std::optional<Observed> observed;
  for (const Attachment& attachment : run.attachments) {
    if (attachment.kind != kTracedAttachment) continue;
    if (!observed) observed.emplace().lose(run.span, kTraceLost);
    if (const std::optional<TracedTime> traced = traced_time_of(attachment)) observed->see(traced->span);
  }
  if (!observed || observed->seen().empty()) return observed;
  const Interval lead_in = {0, observed->seen().parts().front().start};
  const Interval tail = {observed->seen().parts().back().end, run.span.end};
  if (!lead_in.empty() && lead_in.length() <= kLongestLeadIn) observed->excuse(lead_in);
  if (!tail.empty() && tail.length() <= kLongestTail) observed->excuse(tail);
  return observed;
}

}  // namespace frameowl
