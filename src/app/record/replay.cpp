#include "app/record/replay.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "live/deriver.h"
#include "recording/reader.h"

namespace frameowl::recorder {
namespace {

constexpr std::size_t kListedDifferences = 20;

std::string text_of(const std::optional<Nanos>& time) { return time ? fmt::format("{} ns", *time) : "none"; }

std::string text_of(const Sample& sample) {
  std::string text = !sample.value                  ? fmt::format("missing ({})", sample.value.reason())
                     : std::isfinite(*sample.value) ? fmt::format("{}", *sample.value + 0.0)
                                                    : "missing (not-a-number)";
  if (const auto& receipt = sample.receipt) {
    text += fmt::format(" by {} and {}, source \"{}\", age {}, {}", receipt->formula, receipt->policy,
                        receipt->source_id, text_of(receipt->age), receipt->novel ? "new" : "not new");
  }
  return text;
}

std::string text_of(const Present& frame) {
  return fmt::format("at {} ns, frame time {}, slack {}", frame.time, text_of(frame.frame_time.get()),
                     text_of(frame.slack.get()));
}

std::string text_of(const Mark& mark) {
  return fmt::format("{} \"{}\" at {} ns", mark.kind, mark.text, mark.time);
}

// As when the same terms are summed in another order.
bool differ_by_rounding(const Measured& one, const Measured& other) {
  return one && other && std::abs(*one - *other) <= 1e-12 * std::abs(*one);
}

class Comparer {
 public:
  explicit Comparer(Replay& result) : result_(result) {}

  void compare(const Tick& stored, const Tick& derived) {
    time_ = stored.time;
    std::map<SeriesKey, std::pair<std::string, std::string>> samples;
    std::map<SeriesKey, Measured> values;
    for (const Sample& sample : stored.samples) {
      samples[sample.series].first += text_of(sample);
      values[sample.series] = sample.value;
    }
    for (Sample sample : derived.samples) {
      if (differ_by_rounding(sample.value, values[sample.series])) sample.value = values[sample.series];
      samples[sample.series].second += text_of(sample);
    }
    for (const auto& [key, texts] : samples) {
      if (texts.first != texts.second) differ(key.text(), texts.first, texts.second);
    }
    compare_lists("frames", stored.frames, derived.frames);
    compare_lists("marks", stored.marks, derived.marks);
  }

  void differ(const std::string& what, const std::string& stored, const std::string& derived) {
    if (++result_.differences > kListedDifferences) return;
    result_.first_differences.push_back(
        {time_, what, stored.empty() ? "nothing" : stored, derived.empty() ? "nothing" : derived});
  }

 private:
  template <class Item>
  void compare_lists(const char* what, const std::vector<Item>& stored, const std::vector<Item>& derived) {
    if (stored == derived) return;
    const auto [one, other] = std::ranges::mismatch(stored, derived);
    differ(what, one == stored.end() ? "" : text_of(*one), other == derived.end() ? "" : text_of(*other));
  }

  Replay& result_;
  Nanos time_ = 0;
};

}  // namespace

Replay replay(const std::string& path) {
  const recording::Reader reader(path);
  Replay result{path, reader.info()};
  const auto deriver = metrics::make_deriver(result.info.plan);
  Comparer comparer(result);
  Nanos next_tick = kTickPeriod;
  const auto on_event = [&](const RawEvent& event) {
    ++result.events;
    deriver->feed(event);
  };
  reader.for_each_entry(on_event, [&](const Tick& stored) {
    if (stored.time != next_tick) comparer.differ("ticks", text_of(stored.time), text_of(next_tick));
    comparer.compare(stored, stored.closing ? deriver->close(stored.time) : deriver->publish(stored.time));
    next_tick = stored.time + kTickPeriod;
    result.ticks += stored.closing ? 0 : 1;
    result.samples += stored.samples.size();
    result.frames += stored.frames.size();
  });
  return result;
}

}  // namespace frameowl::recorder
