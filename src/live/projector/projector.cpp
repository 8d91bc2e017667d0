#include "live/projector/projector.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace frameowl::metrics {
namespace {

constexpr std::size_t kMaxInstances = 1024;

static_assert(kFrameLag == kTickPeriod, "energy per frame pairs a window with the power of the tick before");

}  // namespace

Projector::Projector(const Plan& plan)
    : frame_prefix_(plan.platform + ".frame."), power_id_(plan.platform + ".device.battery.power") {
  for (const Metric& metric : registry()) {
    if (metric.platform() != plan.platform || !metric.live) continue;
    index_[metric.id] = entries_.size();
    Entry& added = entries_.emplace_back();
    added.metric = &metric;
    added.planned = std::find(plan.metrics.begin(), plan.metrics.end(), metric.id) != plan.metrics.end();
  }
}

Projector::Entry& Projector::entry(std::string_view metric) {
  const auto found = index_.find(metric);
  if (found == index_.end()) throw std::logic_error("not a live metric: " + std::string(metric));
  return entries_[found->second];
}

bool Projector::planned(std::string_view metric) const {
  const auto found = index_.find(metric);
  return found != index_.end() && entries_[found->second].planned;
}

Slot& Projector::slot(std::string_view metric) { return entry(metric).slot; }

Slot& Projector::slot(std::string_view metric, std::string_view instance, Nanos lifetime) {
  Entry& owner = entry(metric);
  auto found = owner.instances.find(instance);
  if (found == owner.instances.end()) {
    // The plain slot is not published while there are instances.
    if (owner.instances.size() == kMaxInstances) return owner.slot;
    found = owner.instances.emplace(instance, Instance{{}, lifetime}).first;
  }
  return found->second.slot;
}

void Projector::clear(std::string_view metric, std::string_view why) {
  Entry& owner = entry(metric);
  owner.slot.clear(why);
  owner.instances.clear();
}

void Projector::produce(std::string_view metric, Producer producer) {
  entry(metric).producer = std::move(producer);
}

void Projector::set_connected(bool connected) {
  if (std::exchange(connected_, connected) == connected) return;
  for (const Entry& each : entries_) clear(each.metric->id, reason::kWarmup);
}

void Projector::set_app(AppPlace place, std::int64_t generation) {
  if (place == place_ && generation == generation_) return;
  for (Entry& each : entries_) {
    const Metric& metric = *each.metric;
    const bool restarted = generation != generation_ && metric.scope != "device";
    if (!restarted && blocked(metric, place) == blocked(metric, place_)) continue;
    each.slot.forget_readings();
    each.instances.clear();
  }
  place_ = place;
  generation_ = generation;
}

void Projector::mark(Nanos time, std::string kind, std::string text) {
  marks_.push_back({time, std::move(kind), std::move(text)});
}

std::string_view Projector::blocked(const Metric& metric, AppPlace place) const {
  if (!connected_) return reason::kDisconnected;
  if (metric.scope == "device") return {};
  if (place == AppPlace::kUnknown) return reason::kWarmup;
  if (place == AppPlace::kNotRunning) return reason::kNotRunning;
  return metric.scope == "app" || place == AppPlace::kForeground ? std::string_view()
                                                                 : reason::kNotForeground;
}

void Projector::measure_frames(const FrameWindow& window) {
  const auto fps = static_cast<double>(window.frames.size());
  fps_series_.add(window.missing.empty() ? std::optional(fps) : std::nullopt);
  frame_values_ = frame_metrics_of_second(window.frames.size(), window.meter);
  frame_values_.merge(fps_series_.metrics());
  frame_values_["energy"] = !last_power_ ? last_power_
                            : fps > 0    ? Measured(*last_power_ / fps)
                                         : Measured::missing(reason::kNoFrames);
  if (window.missing.empty()) return;
  for (auto& named : frame_values_) named.second = Measured::missing(window.missing);
}

void Projector::take_samples(Entry& entry, const Moment& moment, std::vector<Sample>& samples) {
  const std::string_view id = entry.metric->id;
  const auto add = [&](const std::string& instance, Measured value, Nanos length = 0) {
    if (entry.planned)
      samples.push_back({{std::string(id), instance}, value, std::nullopt, value ? length : 0});
  };
  const auto take = [&](const std::string& instance, Slot& slot) {
    const Measured taken = slot.take(moment.time);
    const Measured value = moment.blocked.empty() ? taken : Measured::missing(moment.blocked);
    add(instance, value, slot.taken_length());
    return value;
  };
  if (entry.producer) {
    add({}, {});
    if (entry.planned) entry.producer(moment, samples.back());
    return;
  }
  if (id.starts_with(frame_prefix_)) {
    const auto found = frame_values_.find(id.substr(frame_prefix_.size()));
    if (found != frame_values_.end()) return add({}, found->second);
  }
  const std::size_t ended = std::erase_if(entry.instances, [&](const auto& named) {
    const std::optional<Nanos> last = named.second.slot.last_arrival();
    return !last || moment.time - *last > named.second.lifetime;
  });
  if (ended > 0) entry.slot.clear(reason::kStale);
  for (auto& [name, instance] : entry.instances) take(name, instance.slot);
  if (!entry.instances.empty()) return;
  const Measured value = take({}, entry.slot);
  if (id == power_id_) last_power_ = value;
}

Tick Projector::publish(Nanos time) {
  Tick tick;
  tick.time = time;
  tick.marks = std::exchange(marks_, {});
  std::ranges::stable_sort(tick.marks, {}, &Mark::time);
  const FrameWindow window = frames_.take(time, tick.frames);
  measure_frames(window);
  for (Entry& each : entries_)
    take_samples(each, {time, blocked(*each.metric, place_), window}, tick.samples);
  return tick;
}

Tick Projector::close(Nanos time, std::string_view tailed_metric) {
  Tick tick = publish(time);
  tick.closing = true;
  std::erase_if(tick.samples,
                [&](const Sample& sample) { return sample.series.metric != tailed_metric || !sample.value; });
  return tick;
}

}  // namespace frameowl::metrics
