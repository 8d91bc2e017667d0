#include <algorithm>
#include <cstdlib>

#include "devices/wire/bytes.h"
#include "sim/ios/instruments/activity_stream.h"
#include "sim/ios/instruments/service.h"
#include "sim/ios/workload.h"

namespace frameowl::sim {
namespace {

// They stay at the bottom of the stack, and rows copy them by their position.
constexpr std::string_view kSharedWords[] = {"TODO",  "Begin",   "End",           "Event",
                                             "Error", "Process", "narrative-text"};

class WordWriter {
 public:
  std::string bytes;

  WordWriter& operation(int code, std::size_t operand = 0) {
    devices::append_le(bytes, code << 8 | operand, 2);
    return *this;
  }
  WordWriter& null() { return operation(0x68); }
  WordWriter& group(std::size_t count) { return operation(0x69, count); }
  WordWriter& number(std::uint64_t value, int size = 8) {
    std::string data;
    devices::append_le(data, value, size);
    return data_item(data);
  }
  WordWriter& literal(std::string_view text) { return data_item(std::string(text) + '\0'); }
  WordWriter& text(std::string_view text) {
    const auto* const shared = std::ranges::find(kSharedWords, text);
    return shared == std::end(kSharedWords) ? literal(text)
                                            : number(shared - kSharedWords + 1, 2).operation(0x65, 0xFF);
  }

 private:
  WordWriter& data_item(std::string_view data) {
    // A phone leaves out the zeros at the end.
    while (data.size() > 1 && data.back() == '\0') data.remove_suffix(1);
    const std::size_t words = (data.size() * 8 + 13) / 14;
    for (std::size_t index = 0; index < words; ++index) {
      std::uint32_t word = index + 1 == words ? 3 : 2;
      for (std::size_t bit = index * 14; bit < index * 14 + 14; ++bit)
        word = word << 1 |
               (bit / 8 < data.size() ? static_cast<unsigned char>(data[bit / 8]) >> (7 - bit % 8) & 1 : 0);
      devices::append_le(bytes, word, 2);
    }
    return *this;
  }
};

struct Entry {
  Nanos time = 0;
  workload::Identity thread;
  std::string_view type;
  std::string_view subsystem;
  std::string_view category;
  // Empty for a line of the log.
  std::string_view name;
  std::string_view format;
  // Each follows its words.
  std::vector<std::pair<std::string_view, std::uint64_t>> values;
};

std::uint64_t continuous_ticks(Nanos time) { return Iphone::ticks(time) + kSleptTicks; }

// The process is pushed before the row, which copies it twice, and is dropped after it.
void write_entry(const Entry& entry, WordWriter& out) {
  out.number(entry.thread.pid, 4).text("TODO").group(2);
  out.number(continuous_ticks(entry.time)).operation(0x05).operation(0x65, 1);
  out.number(entry.thread.tid).operation(0x65, 1).group(2);
  out.text(entry.type)
      .text(entry.format)
      .null()
      .text(entry.subsystem)
      .text(entry.category)
      .text("/sender")
      .text("/program");
  for (const auto& [words, value] : entry.values)
    out.text("narrative-text").text(words).group(2).text("uint64").number(value).group(2);
  entry.values.empty() ? out.null() : out.group(2 * entry.values.size());
  if (!entry.name.empty()) out.text("Process").number(0xEEEEB0B5B2B2EEEE).text(entry.name);
  out.operation(0x02, entry.name.empty() ? 0 : 2).operation(0x6A, 1);
  out.number(std::size(kSharedWords), 4).operation(0x6B, 200);
}

void add_entries(const workload::Frame& frame, const ActivityFilter& filter, std::vector<Entry>& entries) {
  const workload::Identity main = workload::identity_of(workload::Role::kMain, frame.pid);
  const workload::Identity server = workload::identity_of(workload::Role::kRenderServer, 0);
  if (filter.core_animation) {
    // It is written some time after the frame, and names its own times.
    entries.push_back(
        {frame.shown + static_cast<Nanos>(frame.swap_id % 5) * kMillisecond,
         server,
         "Event",
         "com.apple.coreanimation",
         "IOMFBServer",
         "FrameLifetime",
         "begin %{public, signpost.description:begin_time}llu end %{public, "
         "signpost.description:end_time}llu",
         {{"begin ", continuous_ticks(frame.start)}, {" end ", continuous_ticks(frame.shown)}}});
  }
  if (filter.pid != frame.pid) return;
  for (const auto& [name, span] : frame.signposts()) {
    entries.push_back({span.start, main, "Begin", kAppId, "PointsOfInterest", name});
    entries.push_back({span.end, main, "End", kAppId, "PointsOfInterest", name});
  }
  if (filter.logs && frame.is_late()) {
    entries.push_back({frame.render.start,
                       main,
                       "Error",
                       kAppId,
                       "Feed",
                       "",
                       "Slow update, in ms: %llu",
                       {{"Slow update, in ms: ", (frame.shown - frame.due) / kMillisecond}}});
  }
}

ActivityFilter activity_filter_of(Iphone& phone, const RawValue& config) {
  constexpr std::string_view kByPid = "processIdentifier == ";
  const std::string& predicate = config["predicate"].text();
  const std::size_t pid_at = predicate.find(kByPid);
  const bool takes_all = predicate.empty() || predicate.starts_with("(messageType");
  return {!phone.is("no-signposts") &&
              (takes_all || predicate.find("'com.apple.coreanimation'") != std::string::npos),
          takes_all ? phone.app().at(phone.now()).pid
          : pid_at == std::string::npos
              ? 0
              : static_cast<int>(std::strtol(&predicate[pid_at + kByPid.size()], nullptr, 10)),
          !config["onlySignposts"].is_true()};
}

void start_activity(Service& service, const RawValue& config) {
  const ActivityFilter filter = activity_filter_of(service.phone(), config);
  const Nanos period =
      std::clamp<std::int64_t>(config["ur"].integer().value_or(500), 0, 60'000) * kMillisecond;
  service.every(period, [&service, filter](Interval window) {
    const std::string bytes = activity_rows_of(service.phone(), window, filter);
    if (bytes.empty())
      return service.push_tap_message("DTTapHeartbeatMessage",
                                      RawValue::dictionary({{"k", 8}, {"heart", 0}}));
    // A push can end within a value.
    service.push_bytes(bytes.substr(0, 14));
    service.push_bytes(bytes.substr(14));
  });
  service.push_tap_message("DTActivityTraceTapMessage", RawValue::dictionary({{"k", 0}}));
  service.push_tap_message(
      "DTTapStatusMessage",
      RawValue::dictionary({{"k", 8}, {"status", 0x90000005}, {"notice", "Time Mapping"}}));
  service.push_bytes(activity_opening());
}

}  // namespace

std::string activity_opening() {
  WordWriter out;
  out.operation(0x64);
  const auto define = [&](std::string_view name, const std::vector<std::string_view>& columns) {
    out.number(0, 4).null().literal(name);
    for (const std::string_view column : columns) out.literal(column);
    out.group(columns.size()).operation(0x01);
  };
  std::vector<std::string_view> columns = {
      "time",      "process",   "thread",   "message-type",      "format-string",
      "backtrace", "subsystem", "category", "sender-image-path", "process-image-path",
      "message"};
  define("os-log", columns);
  define("os-log-arg",
         {"time", "process", "thread", "format-string", "subsystem", "category", "name", "value"});
  columns[3] = "event-type";
  columns.insert(columns.end(), {"scope", "identifier", "name"});
  define("os-signpost", columns);
  for (const std::string_view word : kSharedWords) out.literal(word);
  return out.bytes;
}

std::string activity_rows_of(Iphone& phone, Interval window, const ActivityFilter& filter) {
  std::vector<Entry> entries;
  for (const workload::Frame& frame :
       workload::frames_in(phone.app(), {std::max<Nanos>(0, window.start - 5 * kMillisecond), window.end}))
    add_entries(frame, filter, entries);
  std::ranges::stable_sort(entries, {}, &Entry::time);
  WordWriter out;
  for (const Entry& entry : entries) {
    if (window.contains(entry.time)) write_entry(entry, out);
  }
  return out.bytes;
}

void offer_activity_trace(Service& service) {
  const auto config = std::make_shared<RawValue>();
  service.when("setConfig:", [config](const RawValue& arguments) { *config = arguments.at(0); });
  service.when("start", [&service, config](const RawValue&) { start_activity(service, *config); });
  service.when("stop", [&](const RawValue&) { service.flush_and_stop(); });
}

}  // namespace frameowl::sim
