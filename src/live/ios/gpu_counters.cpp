#include "live/ios/gpu_counters.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/endian/conversion.hpp>
#include <utility>

namespace frameowl::metrics::ios {
namespace {

constexpr std::int64_t kSchema = 0;
constexpr std::int64_t kRows = 1;
constexpr std::size_t kMaxCounters = 512;
constexpr std::size_t kMaxName = 200;
constexpr std::size_t kMaxRings = 64;
// Among the raw counters.
constexpr std::size_t kCycles = 1;

bool is_name(const RawValue& name) { return !name.text().empty() && name.text().size() <= kMaxName; }

bool is_counter_list(const RawValue& list) {
  return !list.items().empty() && list.items().size() <= kMaxCounters &&
         std::ranges::all_of(list.items(), [](const RawValue& entry) { return is_name(entry.at(0)); });
}

}  // namespace

void GpuCounters::forget(std::string_view why) {
  raw_.clear();
  derived_.clear();
  script_.reset();
  last_rows_.clear();
  context_.projector.clear(kGpuCounterMetric, why);
}

void GpuCounters::miss(Nanos arrival, std::string_view why) {
  last_rows_.clear();
  if (derived_.empty()) context_.projector.clear(kGpuCounterMetric, why);
  for (const Derived& counter : derived_) {
    context_.projector.slot(kGpuCounterMetric, counter.name).set(arrival, Measured::missing(why));
  }
}

void GpuCounters::feed(const RawEvent& event) {
  const Nanos arrival = context_.time_of(event);
  if (event.sequence != std::exchange(sequence_, event.sequence) + 1) last_rows_.clear();
  if (event.selector == "requestDeviceGPUInfo") return forget(reason::kNoSchema);
  if (event.selector == "flushRemainingData") {
    for (const RawValue& message : event.value.items()) read_rows(message, arrival);
  }
  if (!event.selector.empty()) return;
  if (event.value.class_name() == "NSError") return forget(reason::kRefused);
  if (!event.decoded || !event.value.is_list()) return miss(arrival, reason::kUndecoded);
  if (event.value.at(0).integer() == kSchema) return read_schema(event.value.at(4));
  read_rows(event.value, arrival);
}

void GpuCounters::read_schema(const RawValue& schema) {
  if (!is_counter_list(schema.find(0)) || !is_counter_list(schema.find(1))) return forget(reason::kUndecoded);
  forget(reason::kNoRows);
  for (const RawValue& entry : schema.find(1).items()) {
    const std::string& name = entry.at(0).text();
    const bool flagged = entry.at(1).is_true() || entry.at(1).integer().value_or(0) != 0;
    raw_.push_back({name, name + "_norm", name.starts_with('_') && !flagged});
  }
  for (const RawValue& entry : schema.find(0).items()) {
    std::string name = entry.at(0).text();
    if (std::ranges::count(derived_, name, &Derived::name) > 0) name += fmt::format(" #{}", derived_.size());
    derived_.push_back({name, entry.at(3).text(), amount(entry.at(4))});
  }
  script_ = std::make_unique<Script>(schema.find(2).text());
  // Such as the number of cores. They replace the defaults that the formulas' text declares.
  const RawValue& parameters = schema.find(3);
  for (std::size_t i = 0; i < std::min(parameters.keys().size(), kMaxCounters); ++i) {
    const std::optional<double> number = parameters.at(i).number();
    if (number) script_->set(parameters.keys()[i].text(), *number);
  }
  if (script_->broken()) context_.projector.clear(kGpuCounterMetric, reason::kFormulaFailed);
}

void GpuCounters::read_rows(const RawValue& message, Nanos arrival) {
  if (message.at(0).integer() != kRows) return;
  const std::string& data = message.at(4).bytes();
  const std::size_t row_size = (raw_.size() + 1) * sizeof(std::uint64_t);
  if (!script_ || data.size() % row_size != 0 ||
      message.at(3).integer() != static_cast<std::int64_t>(data.size() / row_size)) {
    return miss(arrival, reason::kUndecoded);
  }
  if (last_rows_.size() == kMaxRings) last_rows_.clear();
  Row& before = last_rows_[{message.at(5).integer().value_or(0), message.at(6).integer().value_or(0)}];
  std::vector<Mean> means(derived_.size());
  Row row;
  script_->start_batch();
  for (std::size_t at = 0; at < data.size() && !script_->broken(); std::swap(before, row)) {
    row.resize(raw_.size() + 1);
    for (std::uint64_t& value : row) {
      value = boost::endian::load_little_u64(reinterpret_cast<const unsigned char*>(data.data()) + at);
      at += sizeof(value);
    }
    if (!before.empty()) evaluate(before, row, means);
  }
  if (script_->broken()) return miss(arrival, reason::kFormulaFailed);
  for (std::size_t i = 0; i < derived_.size() && !data.empty(); ++i) {
    const Mean& mean = means[i];
    context_.projector.slot(kGpuCounterMetric, derived_[i].name)
        .set(arrival, mean.seconds > 0 ? Measured(mean.sum / mean.seconds) : mean.failure, mean.seconds);
  }
}

void GpuCounters::evaluate(const Row& before, const Row& row, std::vector<Mean>& means) {
  bool rose = row[0] > before[0];
  for (std::size_t i = 0; i < raw_.size(); ++i)
    rose = rose && (!raw_[i].cumulative || row[i + 1] >= before[i + 1]);
  if (!rose) {
    for (Mean& mean : means) mean.failure = Measured::missing(reason::kReset);
    return;
  }
  const auto value = [&](std::size_t i) {
    return i < raw_.size() ? static_cast<double>(row[i + 1] - (raw_[i].cumulative ? before[i + 1] : 0)) : NAN;
  };
  for (std::size_t i = 0; i < raw_.size(); ++i) {
    script_->set(raw_[i].name, value(i));
    script_->set(raw_[i].normalized_name, value(i) / value(kCycles));
  }
  const double nanoseconds = static_cast<double>(row[0] - before[0]) * context_.clock.tick_length();
  script_->set("MTLStat_nSec", nanoseconds);
  script_->set("MACH_TIME_FACTOR", context_.clock.tick_length());
  for (std::size_t i = 0; i < derived_.size(); ++i) {
    const std::optional<double> result = script_->call(derived_[i].function);
    if (!result || !derived_[i].multiplier || !std::isfinite(*result)) {
      means[i].failure = Measured::missing(result ? reason::kNotANumber : reason::kFormulaFailed);
      continue;
    }
    means[i].sum += *result * *derived_[i].multiplier * nanoseconds / kSecond;
    means[i].seconds += nanoseconds / kSecond;
  }
}

}  // namespace frameowl::metrics::ios
