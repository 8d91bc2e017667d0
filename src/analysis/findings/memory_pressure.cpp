#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "analysis/findings/checks.h"
#include "base/text.h"
#include "base/words.h"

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
void for_each_slice(const Scope& scope, Role role, const Visit& visit) {
  if (!scope.has(role)) return;
  for (const Thread& thread : scope.trace.threads) {
    for (const Slice& slice : thread.slices) {
      if (scope.role(slice.name) == role && scope.window.contains(slice.start)) visit(slice);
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
  for_each_slice(scope, Role::kKill,
                 [&](const Slice& slice) { add(parse_kill(slice.start, trace.strings[slice.name])); });
  if (scope.has(Role::kKill)) {
    for (const AsyncSlice& slice : trace.async_slices) {
      if (scope.role(slice.name) == Role::kKill) add(parse_kill(slice.start, trace.strings[slice.name]));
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

std::string victim_text(const Scope& scope, const Kill& kill) {
  const auto process = std::ranges::find(scope.trace.processes, kill.pid, &Process::pid);
  std::string name = process == scope.trace.processes.end()
                         ? fmt::format("process {}", kill.pid)
                         : scope.process_label(process - scope.trace.processes.begin());
  if (!kill.oom_score) return name;
  return fmt::format("{} ({})", name,
                     *kill.oom_score >= kCachedScore ? "cached"
                     : *kill.oom_score > 200         ? "in the background"
                                                     : "in use");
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
  std::string words;
  Interval when;
  std::string value_name;
  double value = 0;
};

std::optional<Sign> direct_reclaim(const Scope& scope) {
  BusiestSecond stalls(scope.window);
  for_each_slice(scope, Role::kReclaim, [&](const Slice& slice) {
    if (slice.finished()) stalls.add(slice.interval());
  });
  if (stalls.most() < 50 * kMillisecond) return std::nullopt;
  return Sign{fmt::format("threads stopped for {} within one second to free memory themselves",
                          duration_text(stalls.most())),
              stalls.second(), "direct_reclaim_ms", to_ms(stalls.most())};
}

std::optional<Sign> background_reclaim(const Scope& scope) {
  BusiestSecond work(scope.window);
  for (ThreadId thread = 0; thread < scope.trace.threads.size(); ++thread) {
    if (!scope.trace.strings[scope.trace.threads[thread].name].starts_with("kswapd")) continue;
    scope.for_each_run(thread, scope.window, [&](Interval run, unsigned) { work.add(run); });
  }
  if (work.most() < 300 * kMillisecond) return std::nullopt;
  return Sign{fmt::format("kswapd ran for {} within one second", duration_text(work.most())), work.second(),
              "kswapd_ms", to_ms(work.most())};
}

std::optional<Sign> stall_share(const Scope& scope) {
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
  return Sign{fmt::format("some thread was waiting for memory for {:.0f}% of {}", most * 100,
                          duration_text(when.length())),
              when, "stalled_percent", most * 100};
}

std::optional<Sign> little_available(const Scope& scope) {
  const Counter* available = scope.trace.find_counter(CounterKind::kSystemMemory, 0, "available");
  const Counter* total = scope.trace.find_counter(CounterKind::kSystemMemory, 0, "total");
  if (available == nullptr || total == nullptr || total->samples.empty() ||
      available->samples_in(scope.window).empty())
    return std::nullopt;
  const CounterSample least =
      std::ranges::min(available->samples_in(scope.window), {}, &CounterSample::value);
  if (least.value * 20 >= total->samples.front().value) return std::nullopt;
  return Sign{fmt::format("only {} of {} was available", size_text(least.value),
                          size_text(total->samples.front().value)),
              {least.time, least.time + 1},
              "available_bytes",
              least.value};
}

Finding short_of_memory(std::string id) {
  return {
      .id = std::move(id),
      .candidates = {"The app uses much memory, or asked for much at once.",
                     "Other processes fill a phone that has little."},
      .next_check = "Record linux.process_stats to see which process grew, then heapprofd on that one.",
      .remedy =
          "Use less memory at the peak, and let go of caches in onTrimMemory(). The limits for reclaim and "
          "kills are the platform's.",
  };
}

}  // namespace

void check_kills(const Scope& scope, Findings& found) {
  std::vector<Kill> kills = kills_in(scope);
  const auto importance = [](const Kill& kill) {
    return std::pair(kill.oom_score.value_or(kCachedScore - 1), kill.time);
  };
  std::ranges::sort(kills, {}, importance);
  if (kills.empty() || (kills.size() < 3 && importance(kills.front()).first >= kCachedScore)) return;
  constexpr std::size_t kNamed = 3;
  std::vector<std::string> victims;
  for (std::size_t at = 0; at < std::min(kills.size(), kNamed); ++at)
    victims.push_back(victim_text(scope, kills[at]));
  if (kills.size() > kNamed) victims.push_back(fmt::format("{} more", kills.size() - kNamed));

  Finding& finding = found.emplace_back(short_of_memory("low-memory-kills"));
  finding.observation =
      fmt::format("Android killed {} to free memory: {}.", counted(kills.size(), "process"), listed(victims));
  finding.cannot_conclude =
      "That a victim was at fault: the least important process goes first, whoever took the memory.";
  finding.evidence = {kills.front().time, kills.front().time + 1};
  finding.values = {{"kills", kills.size()}};
}

void check_memory_pressure(const Scope& scope, Findings& found) {
  Finding finding = short_of_memory("memory-pressure");
  std::vector<std::string> signs;
  for (const auto look : {direct_reclaim, stall_share, background_reclaim, little_available}) {
    const std::optional<Sign> sign = look(scope);
    if (!sign) continue;
    signs.push_back(sign->words);
    finding.values[sign->value_name] = sign->value;
    if (!finding.evidence) finding.evidence = sign->when;
  }
  if (signs.empty()) return;
  finding.observation = fmt::format("The phone was short of memory: {}.", listed(signs));
  finding.cannot_conclude = "Which process caused it: these signs are of the whole device.";
  found.push_back(std::move(finding));
}

}  // namespace frameowl::findings
