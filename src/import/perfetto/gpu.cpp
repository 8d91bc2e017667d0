#include "import/perfetto/gpu.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "import/perfetto/fields.h"

namespace frameowl::perfetto {

void GpuReader::read_specs(std::string_view descriptor, Specs& specs) {
  enum { kSpecs = 1 };
  enum { kId = 1, kName = 2, kDirection = 11, kForwards = 2 };
  for_each_field(descriptor, kSpecs, [&](const Field& field) {
    const Message<11> spec(field.bytes);
    specs[spec[kId].uint32()] = {builder_.intern(spec[kName].bytes), spec[kDirection].value == kForwards};
  });
}

void GpuReader::read_counters(std::string_view event, std::optional<Timestamp> time,
                              const Sequence& sequence) {
  enum { kDescriptor = 1, kCounters = 2, kGpu = 3, kInternedDescriptor = 4 };
  enum { kId = 1, kWhole = 2, kReal = 3 };
  const Message<4> fields(event);
  std::int32_t gpu = fields[kGpu].int32();
  read_specs(fields[kDescriptor].bytes, specs_);
  Specs* specs = &specs_;
  if (fields.has(kInternedDescriptor)) {
    const Message<3> interned(
        sequence.entry(Table::kGpuCounterDescriptors, fields[kInternedDescriptor].value));
    auto known = interned_specs_.find(interned[2].bytes);
    if (known == interned_specs_.end()) {
      known = interned_specs_.try_emplace(std::string(interned[2].bytes)).first;
      read_specs(known->first, known->second);
    }
    specs = &known->second;
    if (interned.has(kGpu)) gpu = interned[kGpu].int32();
  }
  if (!time) return;
  for_each_field(event, kCounters, [&](const Field& field) {
    const Message<3> counter(field.bytes);
    const double value =
        counter.has(kReal) ? counter[kReal].as_double() : static_cast<double>(counter[kWhole].int64());
    if (!std::isfinite(value) || !(counter.has(kReal) || counter.has(kWhole))) return;
    Spec& spec = (*specs)[counter[kId].uint32()];
    // A ring may have let the descriptor go.
    if (spec.name == 0) spec.name = builder_.intern(fmt::format("gpu_counter({})", counter[kId].uint32()));
    Track& track = tracks_[{gpu, spec.name}];
    track.spec = spec;
    track.samples.emplace_back(*time, value);
  });
}

void GpuReader::read_stage_names(std::string_view specifications) {
  enum { kContext = 1, kQueue = 2, kStage = 3 };
  std::vector<StringId> queues;
  std::vector<StringId> stages;
  for_each_field(specifications, [&](const Field& field) {
    const Message<2> part(field.bytes);
    if (field.number == kContext) context_pids_[part[1].value] = part[2].int32();
    if (field.number == kQueue) queues.push_back(builder_.intern(part[1].bytes));
    if (field.number == kStage) stages.push_back(builder_.intern(part[1].bytes));
  });
  if (!queues.empty()) queue_names_ = std::move(queues);
  if (!stages.empty()) stage_names_ = std::move(stages);
}

void GpuReader::read_stage(std::string_view event, std::optional<Timestamp> time, const Sequence& sequence) {
  enum { kDuration = 2, kQueue = 3, kStage = 4, kContext = 5, kSpecifications = 7 };
  enum { kInternedQueue = 13, kInternedStage = 14, kName = 17 };
  const Message<17> fields(event);
  read_stage_names(fields[kSpecifications].bytes);
  if (!time || !fields.has(kDuration) || fields[kDuration].value > kMaxTime) return;
  const auto name_of = [&](int interned, int numbered, const std::vector<StringId>& names) -> StringId {
    if (fields.has(interned))
      return builder_.intern(sequence.text(Table::kGpuSpecifications, fields[interned].value));
    return fields[numbered].value < names.size() ? names[fields[numbered].value] : 0;
  };
  const std::uint64_t context = fields[kContext].value;
  Stage& stage = stages_.emplace_back(Stage{*time, fields[kDuration].value, context});
  stage.pid = Message<2>(sequence.entry(Table::kGraphicsContexts, context))[2].int32();
  stage.queue = name_of(kInternedQueue, kQueue, queue_names_);
  stage.name = name_of(kInternedStage, kStage, stage_names_);
  if (stage.name == 0) stage.name = builder_.intern(fields.has(kName) ? fields[kName].bytes : "render stage");
}

std::uint64_t GpuReader::add_counter(std::int32_t gpu, const Track& track, const Clocks& clocks) {
  std::vector<CounterSample> samples;
  samples.reserve(track.samples.size());
  for (const auto& [timestamp, value] : track.samples) {
    if (const std::optional<Nanos> time = clocks.to_trace_time(timestamp)) samples.push_back({*time, value});
  }
  const std::uint64_t unplaced = track.samples.size() - samples.size();
  if (samples.empty()) return unplaced;
  std::ranges::stable_sort(samples, {}, &CounterSample::time);
  if (track.spec.looks_forward) {
    for (std::size_t at = samples.size() - 1; at > 0; --at) samples[at].value = samples[at - 1].value;
  }
  builder_.note_time(samples.front().time);
  builder_.note_time(samples.back().time);
  builder_.trace().counters.push_back({CounterKind::kGpuCounter, gpu, track.spec.name, std::move(samples)});
  return unplaced;
}

std::uint64_t GpuReader::finish(const Clocks& clocks) {
  std::uint64_t unplaced = 0;
  for (const auto& [key, track] : tracks_) unplaced += add_counter(key.first, track, clocks);
  std::vector<AsyncSlice>& placed = builder_.trace().gpu_stages;
  for (const Stage& stage : stages_) {
    const std::optional<Nanos> start = clocks.to_trace_time(stage.time);
    if (!start || *start + static_cast<Nanos>(stage.duration) > kMaxTime) {
      ++unplaced;
      continue;
    }
    const std::int64_t pid = stage.pid != 0 ? stage.pid : context_pids_[stage.context];
    placed.push_back({*start, *start + static_cast<Nanos>(stage.duration), builder_.process_at(pid, *start),
                      stage.name, stage.queue});
    builder_.note_time(placed.back().start);
    builder_.note_time(placed.back().end);
  }
  std::ranges::stable_sort(placed, {}, &AsyncSlice::start);
  return unplaced;
}

}  // namespace frameowl::perfetto
