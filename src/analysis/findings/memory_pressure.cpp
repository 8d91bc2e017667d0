#include <algorithm>
#include <map>

#include "analysis/findings/checks.h"
#include "base/text.h"
#include "base/unit_text.h"

namespace frameowl::findings {
namespace {

struct Kill {
  Nanos time = 0;
  std::int32_t pid = 0;
  std::optional<double> oom_score;
};

// "lmk,PID,REASON,OOM_SCORE,..."
Kill parse_kill(Nanos time, std::string_view name) {
  const auto field = [&](int index) -> std::optional<std::int32_t> {
    std::string_view rest = name;
    for (; index > 0; --index) {
      const std::size_t comma = rest.find(',');
      if (comma == std::string_view::npos) return std::nullopt;
      rest.remove_prefix(comma + 1);
    }
    return leading_number<std::int32_t>(rest);
  };
  return {time, field(1).value_or(0), field(3)};
}

// Calls visit(slice) for every thread's slices of that role in the window.
template <class Visit>
void for_each_slice(const Scope& scope, SliceRole role, const Visit& visit) {
  if (!scope.view.names.has(role)) return;
  for (const Thread& thread : scope.trace.threads) {
    for (const Slice& slice : thread.slices) {
      if (scope.view.names.of(slice.name).role == role && scope.window.contains(slice.start)) visit(slice);
    }
  }
}

// Android's releases report a kill in four ways, and some in two at once.
std::vector<Kill> kills_in(const Scope& scope) {
  const Run& trace = scope.trace;
  std::map<std::int32_t, Kill> by_pid;
  const auto add = [&](const Kill& kill) {
    if (kill.pid > 0 && scope.window.contains(kill.time)) by_pid.try_emplace(kill.pid, kill);
  };
  for_each_slice(scope, SliceRole::kKill,
                 [&](const Slice& slice) { add(parse_kill(slice.start, trace.strings[slice.name])); });
  if (scope.view.names.has(SliceRole::kKill)) {
    for (const AsyncSlice& slice : trace.async_slices) {
      if (scope.view.names.of(slice.name).role == SliceRole::kKill)
        add(parse_kill(slice.start, trace.strings[slice.name]));
    }
  }
  for (const Counter& counter : trace.counters) {
    if (counter.kind != CounterKind::kApp || trace.strings[counter.name] != "kill_one_process") continue;
    for (const CounterSample& sample : counter.samples)
      add({sample.time, static_cast<std::int32_t>(std::clamp(sample.value, 0.0, 1e9))});
  }
  for (const KernelKill& kill : trace.kernel_kills) {
    if (kill.victim != kNone) add({kill.time, static_cast<std::int32_t>(trace.processes[kill.victim].pid)});
  }
  std::vector<Kill> kills;
  for (auto [pid, kill] : by_pid) {
    const Counter* score = kill.oom_score ? nullptr : trace.find_counter(CounterKind::kOomScore, pid);
    if (score != nullptr) kill.oom_score = score->value_at(kill.time);
    kills.push_back(kill);
  }
  return kills;
}

// Android keeps apps that are not in use only for as long as it has room.
constexpr double kCachedScore = 900;

Message victim_text(const Kind& kind, const Scope& scope, const Kill& kill) {
  const auto process = std::ranges::find(scope.trace.processes, kill.pid, &Process::pid);
  Message name = process == scope.trace.processes.end()
                     ? say("process {}", kill.pid)
                     : scope.process_label(process - scope.trace.processes.begin());
  if (!kill.oom_score) return name;
  if (*kill.oom_score >= kCachedScore) return kind.words("cached", name);
  return kind.words(*kill.oom_score > 200 ? "in_background" : "in_use", name);
}

// Pressure comes in bursts, which an average over a long trace would hide.
class BusiestSecond {
 public:
  explicit BusiestSecond(Interval window) : window_(window) {}

  void add(Interval span) {
    constexpr Nanos kLongestCounted = 60 * kSecond;
    span = span.clipped_to(window_).clipped_to({span.start, span.start + kLongestCounted});
    for (Nanos start = span.start - (span.start - window_.start) % kSecond; start < span.end;
         start += kSecond) {
      const Nanos total = totals_[start] += span.clipped_to({start, start + kSecond}).length();
      if (total <= most_) continue;
      most_ = total;
      second_ = Interval{start, start + kSecond}.clipped_to(window_);
    }
  }
  Nanos most() const { return most_; }
  Interval second() const { return second_; }

 private:
  Interval window_;
  std::map<Nanos, Nanos> totals_;
  Nanos most_ = 0;
  Interval second_;
};

struct Sign {
  Message words;
  Interval when;
  std::string value_name;
  double value = 0;
};

std::optional<Sign> direct_reclaim(const Kind& kind, const Scope& scope) {
  BusiestSecond stalls(scope.window);
  for_each_slice(scope, SliceRole::kReclaim, [&](const Slice& slice) {
    if (slice.finished()) stalls.add(slice.interval());
  });
  if (stalls.most() < 50 * kMillisecond) return std::nullopt;
  return Sign{kind.words("direct_reclaim_ms", duration_text(stalls.most())), stalls.second(),
              "direct_reclaim_ms", to_ms(stalls.most())};
}

std::optional<Sign> background_reclaim(const Kind& kind, const Scope& scope) {
  BusiestSecond work(scope.window);
  for (ThreadId thread = 0; thread < scope.trace.threads.size(); ++thread) {
    if (!scope.trace.strings[scope.trace.threads[thread].name].starts_with("kswapd")) continue;
    scope.for_each_run(thread, scope.window, [&](Interval run, unsigned) { work.add(run); });
  }
  if (work.most() < 300 * kMillisecond) return std::nullopt;
  return Sign{kind.words("kswapd_ms", duration_text(work.most())), work.second(), "kswapd_ms",
              to_ms(work.most())};
}

std::optional<Sign> stall_share(const Kind& kind, const Scope& scope) {
  const Counter* stalled = scope.trace.find_counter(CounterKind::kPressure, 0, "memory_some");
  if (stalled == nullptr) return std::nullopt;
  const std::span<const CounterSample> samples = stalled->samples_in(scope.window);
  double most = 0;
  Interval when;
  for (std::size_t from = 0, to = 1; to < samples.size(); ++to) {
    const Interval span = {samples[from].time, samples[to].time};
    if (span.length() < kSecond / 2) continue;
    if (const double share = (samples[to].value - samples[from].value) / static_cast<double>(span.length());
        share > most) {
      most = share;
      when = span;
    }
    from = to;
  }
  if (most < 0.1) return std::nullopt;
  return Sign{kind.words("stalled_percent", most * 100, duration_text(when.length())), when,
              "stalled_percent", most * 100};
}

std::optional<Sign> little_available(const Kind& kind, const Scope& scope) {
  const Counter* available = scope.trace.find_counter(CounterKind::kSystemMemory, 0, "available");
  const Counter* total = scope.trace.find_counter(CounterKind::kSystemMemory, 0, "total");
  if (available == nullptr || total == nullptr || total->samples.empty() ||
      available->samples_in(scope.window).empty())
    return std::nullopt;
  const CounterSample least =
      std::ranges::min(available->samples_in(scope.window), {}, &CounterSample::value);
  if (least.value * 20 >= total->samples.front().value) return std::nullopt;
  return Sign{kind.words("available_bytes", size_text(least.value), size_text(total->samples.front().value)),
              {least.time, least.time + 1},
              "available_bytes",
              least.value};
}

void check_kills(const Scope& scope, Findings& found) {
  std::vector<Kill> kills = kills_in(scope);
  const auto importance = [](const Kill& kill) {
    return std::pair(kill.oom_score.value_or(kCachedScore - 1), kill.time);
  };
  std::ranges::sort(kills, {}, importance);
  if (kills.empty() || (kills.size() < 3 && importance(kills.front()).first >= kCachedScore)) return;
  constexpr std::size_t kNamed = 3;
  const Kind kind("low-memory-kills");
  std::vector<Message> victims;
  for (std::size_t at = 0; at < std::min(kills.size(), kNamed); ++at)
    victims.push_back(victim_text(kind, scope, kills[at]));
  if (kills.size() > kNamed) victims.push_back(kind.words("more", kills.size() - kNamed));
  found.push_back(kind.make({
      .observation = kind.observed(say_count(static_cast<double>(kills.size()), "{} process", "{} processes"),
                                   say_list(victims)),
      .evidence = Interval{kills.front().time, kills.front().time + 1},
      .values = {{"kills", kills.size()}},
  }));
}
const Check kKills(check_kills);

void check_memory_pressure(const Scope& scope, Findings& found) {
  const Kind kind("memory-pressure");
  Finding finding;
  std::vector<Message> signs;
  for (const auto look : {direct_reclaim, stall_share, background_reclaim, little_available}) {
    const std::optional<Sign> sign = look(kind, scope);
    if (!sign) continue;
    signs.push_back(sign->words);
    finding.values[sign->value_name] = sign->value;
    if (!finding.evidence) finding.evidence = sign->when;
  }
  if (signs.empty()) return;
  finding.observation = kind.observed(say_list(signs));
  found.push_back(kind.make(std::move(finding)));
}
const Check kMemoryPressure(check_memory_pressure);

}  // namespace
}  // namespace frameowl::findings
