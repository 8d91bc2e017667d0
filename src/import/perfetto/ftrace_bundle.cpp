#include "import/perfetto/ftrace_bundle.h"

#include <boost/endian/conversion.hpp>
#include <numeric>

#include "import/perfetto/ftrace_events.h"

namespace frameowl::perfetto {
namespace {

enum Column {
  kSwitchTime = 1,
  kSwitchPreviousState = 2,
  kSwitchNextTid = 3,
  kSwitchNextPriority = 4,
  kNames = 5,
  kSwitchName = 6,
  kWakingTime = 7,
  kWakingTid = 8,
  kWakingTargetCpu = 9,
  kWakingPriority = 10,
  kWakingName = 11,
  kWakingFlags = 12,
};

// Byte by byte and without a branch, because the lengths of neighbouring values cannot be predicted.
void append_values(const Field& field, std::vector<std::uint64_t>& column) {
  if (field.bytes.data() == nullptr) return column.push_back(field.value);
  const std::size_t held = column.size();
  column.resize(held + field.bytes.size());
  std::uint64_t* next = column.data() + held;
  std::uint64_t value = 0;
  std::uint64_t shift = 0;
  for (const char byte : field.bytes) {
    const auto goes_on = static_cast<std::uint64_t>(std::int64_t{static_cast<signed char>(byte)} >> 7);
    value |= static_cast<std::uint64_t>(byte & 0x7F) << (shift & 63);
    *next = value;
    next += goes_on + 1;
    value &= goes_on;
    shift = (shift + 7) & goes_on;
  }
  if (shift != 0) throw protozero::end_of_buffer_exception();
  column.resize(next - column.data());
}

// False for a time that cannot be right.
bool note_time(std::uint64_t timestamp, BundleInfo& info) {
  if (timestamp > kMaxTime) {
    info.has_errors = true;
    return false;
  }
  info.events = {std::min<Nanos>(info.events.start, timestamp), std::max<Nanos>(info.events.end, timestamp)};
  return true;
}

[[gnu::noinline]] void decode_any_layout(std::string_view bytes, BundleInfo& info, EventBatch& batch) {
  FtraceEvent event;
  std::uint64_t timestamp = 0;
  for_each_field(bytes, [&](const Field& field) {
    if (field.number == 1) timestamp = field.value;
    if (field.number == 2) event.tid = field.uint32();
    if (field.number == 5) event.flags = field.value;
  });
  if (!note_time(timestamp, info)) return;
  // An event has one body. Any others are unknown fields, which add nothing.
  for_each_field(bytes, [&](const Field& field) {
    if (field.bytes.data() == nullptr) return;
    add_ftrace_event({static_cast<Nanos>(timestamp), event.tid, event.flags, field.number, field.bytes}, info,
                     batch);
  });
}

// Most events are a print of a short text, with two tags and two sizes before it.
constexpr std::size_t kShortPrintHead = 4;

bool is_short_print(const char* at, std::size_t size) {
  constexpr std::uint32_t kPrintTag = 3 << 3 | 2;
  constexpr std::uint32_t kTextTag = 2 << 3 | 2;
  const std::size_t text_size = size - kShortPrintHead;
  return text_size < 126 && boost::endian::load_little_u32(reinterpret_cast<const unsigned char*>(at)) ==
                                (kPrintTag | (text_size + 2) << 8 | kTextTag << 16 | text_size << 24);
}

// Decodes the events at `at` that are laid out as the recorder does it: the time, the tid and one body. It
// stays clear of `end`, which saves a check for each number, and returns where it stopped.
[[gnu::noinline, gnu::flatten]] const char* decode_usual_events(const char* at, const char* end,
                                                                BundleInfo& info, EventBatch& batch) {
  enum : char { kEventTag = 2 << 3 | 2, kTimeTag = 1 << 3, kTidTag = 2 << 3 };
  constexpr std::ptrdiff_t kLongestNumber = protozero::max_varint_length;
  constexpr std::ptrdiff_t kLongestHead = 3 + 5 * kLongestNumber;
  while (end - at >= kLongestHead && *at == kEventTag) {
    // The processor's own prefetching stops at each page of a mapped file.
    __builtin_prefetch(at + std::min<std::ptrdiff_t>(1024, end - at));
    const char* next = at + 1;
    const auto number = [&next] { return read_varint(next, next + kLongestNumber); };
    const std::uint64_t size = number();
    if (size > static_cast<std::uint64_t>(end - next)) break;
    const char* const event_end = next + size;
    if (size == 0 || *next++ != kTimeTag) break;
    const std::uint64_t timestamp = number();
    if (timestamp > kMaxTime || *next++ != kTidTag) break;
    const auto time = static_cast<Nanos>(timestamp);
    const auto tid = static_cast<std::uint32_t>(number());
    if (next >= event_end) break;
    if (is_short_print(next, event_end - next)) {
      atrace::add_text(time, tid, {next + kShortPrintHead, event_end}, batch);
    } else {
      const std::uint64_t tag = number();
      if ((tag & 7) != static_cast<unsigned>(protozero::pbf_wire_type::length_delimited)) break;
      const std::uint64_t body_size = number();
      if (next > event_end || body_size != static_cast<std::uint64_t>(event_end - next)) break;
      add_ftrace_event({time, tid, 0, static_cast<std::uint32_t>(tag >> 3), {next, event_end}}, info, batch);
    }
    note_time(timestamp, info);
    at = event_end;
  }
  return at;
}

// Events need it, and the recorder writes it first.
std::uint32_t cpu_of(std::string_view bundle) {
  constexpr char kCpuTag = 1 << 3;
  const bool is_first = bundle.size() > 1 && bundle[0] == kCpuTag && static_cast<signed char>(bundle[1]) >= 0;
  return is_first ? bundle[1] : Message<1>(bundle)[1].uint32();
}

}  // namespace

BundleInfo BundleDecoder::decode(std::string_view bundle, EventBatch& batch) {
  enum { kEvent = 2, kLostEvents = 3, kCompact = 4, kFtraceTime = 6, kBootTime = 7, kError = 8 };
  enum { kLastReadEvent = 9, kPreviousBundleEnd = 10 };
  BundleInfo info{cpu_of(bundle)};
  if (info.cpu >= kMaxCpus) throw protozero::invalid_length_exception();
  names_.clear();
  for (auto& column : columns_) column.clear();
  const char* const end = bundle.data() + bundle.size();
  for (const char* at = bundle.data(); (at = decode_usual_events(at, end, info, batch)) != end;) {
    const Field field = read_field(at, end);
    const auto time = static_cast<Nanos>(std::min<std::uint64_t>(field.value, kMaxTime));
    switch (field.number) {
      case kEvent: decode_any_layout(field.bytes, info, batch); break;
      case kLostEvents: info.follows_lost_events = field.flag(); break;
      case kCompact: read_columns(field.bytes, batch); break;
      case kFtraceTime: info.clock_pair = {time, info.clock_pair ? info.clock_pair->second : 0}; break;
      case kBootTime: info.clock_pair = {info.clock_pair ? info.clock_pair->first : 0, time}; break;
      case kError: info.has_errors = true; break;
      case kLastReadEvent:
      case kPreviousBundleEnd: info.complete_from = time; break;
      default: break;
    }
  }
  decode_compact(info, batch);
  if (info.follows_lost_events && info.has_events()) {
    batch.add_sched(SchedEvent::kGap, std::max<Nanos>(0, info.events.start - 1), info.cpu, 0, kUnknownTid, 0);
  }
  batch.end_run(info.cpu);
  return info;
}

[[gnu::noinline]] void BundleDecoder::read_columns(std::string_view compact, EventBatch& batch) {
  for_each_field(compact, [&](const Field& field) {
    switch (field.number) {
      case kNames: names_.push_back(batch.strings.intern(field.bytes)); break;
      case kSwitchNextPriority:
      case kWakingTargetCpu:
      case kWakingPriority: break;
      default:
        if (field.number >= columns_.size()) break;
        append_values(field, columns_[field.number]);
    }
  });
}

// Switches and wakings are two sorted lists, each with its times as deltas.
[[gnu::noinline, gnu::flatten]] void BundleDecoder::decode_compact(BundleInfo& info, EventBatch& batch) {
  auto& switch_times = columns_[kSwitchTime];
  auto& waking_times = columns_[kWakingTime];
  if (columns_[kSwitchPreviousState].size() != switch_times.size() ||
      columns_[kSwitchNextTid].size() != switch_times.size() ||
      columns_[kWakingTid].size() != waking_times.size()) {
    throw protozero::invalid_length_exception();
  }
  std::partial_sum(switch_times.begin(), switch_times.end(), switch_times.begin());
  std::partial_sum(waking_times.begin(), waking_times.end(), waking_times.begin());
  columns_[kSwitchName].resize(switch_times.size(), names_.size());
  columns_[kWakingName].resize(waking_times.size(), names_.size());
  columns_[kWakingFlags].resize(waking_times.size());

  const auto add = [&](SchedEvent::Kind kind, std::uint64_t timestamp, std::uint32_t tid, std::uint64_t name,
                       std::uint8_t detail) {
    if (!note_time(timestamp, info)) return;
    const auto time = static_cast<Nanos>(timestamp);
    batch.add_sched(kind, time, info.cpu, tid, kUnknownTid, detail);
    if (name < names_.size()) batch.name_thread(time, tid, names_[name]);
  };
  for (std::size_t s = 0, w = 0; s < switch_times.size() || w < waking_times.size();) {
    if (w == waking_times.size() || (s < switch_times.size() && switch_times[s] <= waking_times[w])) {
      add(SchedEvent::kSwitch, switch_times[s], columns_[kSwitchNextTid][s], columns_[kSwitchName][s],
          decode_state(columns_[kSwitchPreviousState][s]));
      ++s;
    } else {
      add(SchedEvent::kWaking, waking_times[w], columns_[kWakingTid][w], columns_[kWakingName][w],
          in_interrupt(columns_[kWakingFlags][w]) ? 1 : 0);
      ++w;
    }
  }
}

}  // namespace frameowl::perfetto
