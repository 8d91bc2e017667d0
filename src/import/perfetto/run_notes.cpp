#include "import/perfetto/run_notes.h"

#include <protozero/pbf_writer.hpp>

#include "base/text.h"
#include "import/perfetto/fields.h"

namespace frameowl::perfetto {
namespace {

enum { kPacket = 1, kTimestamp = 8, kTrigger = 46, kAttributes = 126 };
enum { kAttribute = 1, kKey = 1, kText = 3 };

constexpr std::string_view kTag = "frameowl.tag.";
constexpr std::string_view kCondition = "frameowl.condition.";
constexpr std::string_view kFailure = "frameowl.failure.";
constexpr std::string_view kInterruption = "frameowl.interruption";
constexpr std::string_view kLaunchMs = "frameowl.launch_ms";
constexpr std::size_t kMaxNotes = 1000;

std::string nested(std::uint32_t field, const std::string& bytes) {
  std::string out;
  protozero::pbf_writer(out).add_string(field, bytes);
  return out;
}

std::string attribute(std::string_view prefix, const std::string& name, const std::string& value) {
  return nested(kAttribute, nested(kKey, std::string(prefix) + name) + nested(kText, value));
}

}  // namespace

std::string encode_run_notes(const RunNotes& notes) {
  std::string all;
  for (const auto& [name, value] : notes.tags) all += attribute(kTag, name, value);
  for (const auto& [name, value] : notes.conditions) all += attribute(kCondition, name, value);
  for (std::size_t i = 0; i < notes.failures.size(); ++i)
    all += attribute(kFailure, std::to_string(i), notes.failures[i]);
  if (notes.launch_time) all += attribute(kLaunchMs, "", std::to_string(*notes.launch_time / kMillisecond));
  if (notes.interruption) all += attribute(kInterruption, "", *notes.interruption);
  return all.empty() ? all : nested(kPacket, nested(kAttributes, all));
}

void read_run_notes(std::string_view attributes, Capture& capture) {
  for_each_field(attributes, kAttribute, [&](const Field& field) {
    const Message<kText> pair(field.bytes);
    const std::string_view key = pair[kKey].bytes;
    if (capture.tags.size() + capture.conditions.size() + capture.failures.size() >= kMaxNotes) return;
    if (key.starts_with(kTag)) capture.tags[std::string(key.substr(kTag.size()))] = pair[kText].bytes;
    if (key.starts_with(kCondition))
      capture.conditions[std::string(key.substr(kCondition.size()))] = pair[kText].bytes;
    if (key.starts_with(kFailure)) capture.failures.emplace_back(pair[kText].bytes);
    if (const auto ms = to_number<std::uint32_t>(pair[kText].bytes);
        ms && key == kLaunchMs && capture.remarks.size() < kMaxNotes)
      capture.remarks.push_back(
          say("By Android's own count, the first frame came {} ms after the launch.", *ms));
    if (key == kInterruption) capture.interruption = pair[kText].bytes;
  });
}

std::vector<Trigger> find_triggers(std::string_view trace) {
  std::vector<Trigger> triggers;
  try {
    for_each_field(trace, kPacket, [&](const Field& packet) {
      for_each_field(packet.bytes, kTrigger, [&](const Field& trigger) {
        const std::uint64_t time = Message<kTimestamp>(packet.bytes)[kTimestamp].value;
        if (time <= kMaxTime)
          triggers.push_back({std::string(Message<1>(trigger.bytes)[1].bytes), static_cast<Nanos>(time)});
      });
    });
  } catch (const protozero::exception&) {  // NOLINT(bugprone-empty-catch): the reader reports damage.
  }
  return triggers;
}

}  // namespace frameowl::perfetto
