#include "recording/store.h"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <set>

#include "recording/errors.h"

namespace frameowl::recording {
namespace {

// Values in memory: some three weeks of a hundred series.
constexpr std::size_t kMaxCells = 200'000'000;
constexpr std::size_t kMaxReasons = 256;

}  // namespace

std::string_view lasting(std::string_view reason) {
  static std::mutex mutex;
  static auto& reasons = *new std::set<std::string, std::less<>>;
  const std::lock_guard lock(mutex);
  const auto known = reasons.find(reason);
  return known != reasons.end() ? *known : *reasons.emplace(reason).first;
}

void SeriesFiller::add(Series& series, std::size_t tick, const Measured& value, Nanos length) {
  if (series.values.empty()) series.first_tick = tick;
  const std::size_t place = tick - series.first_tick;
  if (place != series.values.size()) {
    skipped_ += place - series.values.size();
    if (place < series.values.size() || skipped_ > kMaxCells) {
      throw damaged(path_, say("its samples are out of order"));
    }
    series.values.resize(place, NAN);
    series.reasons.resize(place, 1);
  }
  series.values.push_back(value ? *value : NAN);
  series.reasons.push_back(value ? 0 : reason_index(series, value.reason()));
  if (length == 0) return;
  series.lengths.resize(place);
  series.lengths.push_back(length);
}

std::uint8_t SeriesFiller::reason_index(Series& series, std::string_view reason) const {
  auto& names = series.reason_names;
  const auto known = std::find(names.begin() + 2, names.end(), reason);
  if (known != names.end()) return known - names.begin();
  if (names.size() == kMaxReasons) throw damaged(path_, say("a series has too many reasons"));
  names.push_back(lasting(reason));
  return names.size() - 1;
}

}  // namespace frameowl::recording
