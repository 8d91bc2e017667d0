#include "formats/perfetto/ftrace_bundle.h"

#include <numeric>

#include "formats/perfetto/ftrace_events.h"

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

}  // namespace

BundleInfo BundleDecoder::decode(std::string_view bundle, EventBatch& batch) {
  BundleInfo info;
  events_.clear();
  names_.clear();
  for (auto& column : columns_) column.clear();
  std::optional<std::uint64_t> complete_from;
  to_boot_time_ = 0;
  for_each_field(bundle, [&](const Field& field) {
    switch (field.number) {
      case 1: info.cpu = field.uint32(); break;
      case 2: events_.push_back(field.bytes); break;
      case 3: info.follows_lost_events = field.flag(); break;
      case 4: read_columns(field.bytes, batch); break;
      // One moment on ftrace's clock and on the boot clock, where the two differ.
      case 6: to_boot_time_ -= field.value; break;
      case 7: to_boot_time_ += field.value; break;
      case 8: info.has_errors = true; break;
      case 9:
      case 10: complete_from = field.value; break;
      default: break;
    }
  });
  if (info.cpu >= kMaxCpus) throw protozero::invalid_length_exception();
  if (complete_from && *complete_from + to_boot_time_ <= kMaxTime) {
    info.complete_from = *complete_from == 0 ? 0 : *complete_from + to_boot_time_;
  }

  decode_compact(info, batch);
  for (const std::string_view event : events_) decode_event(event, info, batch);
  if (info.follows_lost_events && info.events) {
    batch.add_sched(SchedEvent::kGap, std::max<Nanos>(0, info.events->start - 1), info.cpu, 0, kUnknownTid,
                    0);
  }
  batch.end_run(info.cpu);
  return info;
}

std::optional<Nanos> BundleDecoder::note_time(std::uint64_t timestamp, BundleInfo& info) const {
  if (timestamp + to_boot_time_ > kMaxTime) {
    info.has_errors = true;
    return std::nullopt;
  }
  const auto time = static_cast<Nanos>(timestamp + to_boot_time_);
  info.events = info.events ? Interval{std::min(info.events->start, time), std::max(info.events->end, time)}
                            : Interval{time, time};
  return time;
}

void BundleDecoder::decode_event(std::string_view bytes, BundleInfo& info, EventBatch& batch) const {
  FtraceEvent event;
  std::uint64_t timestamp = 0;
  std::size_t bodies = 0;
  for_each_field(bytes, [&](const Field& field) {
    if (field.number == 1) {
      timestamp = field.value;
    } else if (field.number == 2) {
      event.tid = field.uint32();
    } else if (field.number == 5) {
      event.flags = field.value;
    } else if (field.bytes.data() != nullptr) {
      event.body = field;
      ++bodies;
    }
  });
  const std::optional<Nanos> time = note_time(timestamp, info);
  if (!time) return;
  event.time = *time;
  if (bodies <= 1) return add_ftrace_event(event, info, batch);
  // An event has one body, so the others are unknown fields, which add nothing.
  for_each_field(bytes, [&](const Field& field) {
    event.body = field;
    if (field.bytes.data() != nullptr) add_ftrace_event(event, info, batch);
  });
}

void BundleDecoder::read_columns(std::string_view compact, EventBatch& batch) {
  for_each_field(compact, [&](const Field& field) {
    switch (field.number) {
      case kNames: names_.push_back(batch.strings.intern(field.bytes)); break;
      case kSwitchNextPriority:
      case kWakingTargetCpu:
      case kWakingPriority: break;
      default:
        if (field.number >= columns_.size()) break;
        for_each_value(field,
                       [&column = columns_[field.number]](std::uint64_t value) { column.push_back(value); });
    }
  });
}

// Switches and wakings are two sorted lists, each with its times as deltas.
void BundleDecoder::decode_compact(BundleInfo& info, EventBatch& batch) {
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
    const std::optional<Nanos> time = note_time(timestamp, info);
    if (!time) return;
    batch.add_sched(kind, *time, info.cpu, tid, kUnknownTid, detail);
    if (name < names_.size()) batch.name_thread(*time, tid, names_[name]);
  };
  for (std::size_t s = 0, w = 0; s < switch_times.size() || w < waking_times.size();) {
    if (w == waking_times.size() || (s < switch_times.size() && switch_times[s] <= waking_times[w])) {
      add(SchedEvent::kSwitch, switch_times[s], columns_[kSwitchNextTid][s], columns_[kSwitchName][s],
          static_cast<std::uint8_t>(decode_state(columns_[kSwitchPreviousState][s])));
      ++s;
    } else {
      add(SchedEvent::kWaking, waking_times[w], columns_[kWakingTid][w], columns_[kWakingName][w],
          in_interrupt(columns_[kWakingFlags][w]) ? 1 : 0);
      ++w;
    }
  }
}

}  // namespace frameowl::perfetto
