#include "sim/faults/script.h"

#include <fmt/core.h>

#include <random>

namespace frameowl::faults {
namespace {

constexpr Nanos kPast = 3 * kSecond;
constexpr double kIdlePercent = 1;

// The standard library's distributions differ between its makers.
class Chance {
 public:
  explicit Chance(std::uint64_t seed) : random_(seed) {}

  std::uint64_t below(std::uint64_t count) { return random_() % count; }
  bool one_in(std::uint64_t count) { return below(count) == 0; }
  Nanos between(Nanos from_ms, Nanos to_ms) {
    return (from_ms + static_cast<Nanos>(below(to_ms - from_ms + 1))) * kMillisecond;
  }
  Interval stretch(Nanos start, Nanos least_ms, Nanos most_ms) {
    return {start, start + between(least_ms, most_ms)};
  }

 private:
  std::mt19937_64 random_;
};

// Far enough apart for each to be judged against smooth frames.
bool is_near(Interval one, Interval other) {
  constexpr Nanos kApart = 400 * kMillisecond;
  return !other.empty() && Interval{one.start - kApart, one.end + kApart}.overlaps(other);
}

void draw_app(Chance& chance, Script& script) {
  script.phone = static_cast<Script::Phone>(chance.below(3));
  script.pace = chance.one_in(8) ? 2 : 1;
  script.cpu_percent = chance.one_in(2) ? 40 : 15;
  if (chance.one_in(5)) {
    script.freeze = chance.stretch(chance.between(1000, 6500), 2500, 3000);
    if (chance.one_in(2)) script.freeze.end = 2 * kLength;
    script.freeze_is_idle = chance.one_in(2);
  } else if (script.phone != Script::Phone::kAndroidGame && chance.one_in(4)) {
    script.rest = chance.stretch(chance.between(1500, 4500), 2500, 4000);
    // An iPhone's display does not tell a game from another app, so only a rest before the first frame is
    // known for one.
    if (script.phone == Script::Phone::kIphone) {
      script.rest.start = -kPast;
    } else if (chance.one_in(3)) {
      script.rest.end = 2 * kLength;
    }
  }
  for (std::uint64_t left = chance.one_in(3) ? 0 : chance.below(7); left > 0; --left) {
    const Interval jank = chance.stretch(chance.between(400, 9200), 120, 400);
    const auto touches = [&](Interval other) { return is_near(jank, other); };
    if (!touches(script.freeze) && !touches(script.rest) && std::ranges::none_of(script.janks, touches))
      script.janks.push_back(jank);
  }
  std::ranges::sort(script.janks, {}, &Interval::start);
}

void draw_faults(Chance& chance, Script& script) {
  for (std::uint64_t left = chance.below(3); left > 0; --left) {
    // Most hide a jank, since only those can lead to a false pass.
    const bool aims = !script.janks.empty() && !chance.one_in(3);
    const Nanos start = aims ? script.janks[chance.below(script.janks.size())].start - chance.between(0, 400)
                             : chance.between(0, 9900);
    const auto kind = static_cast<Fault::Kind>(chance.below(5));
    const Interval span = chance.stretch(start, 100, chance.one_in(2) ? 1000 : 6000);
    const Fault fault = {kind, span, chance.one_in(2)};
    const auto touches = [&](const Fault& other) { return is_near(fault.span, other.span); };
    if (std::ranges::none_of(script.faults, touches)) script.faults.push_back(fault);
  }
  if (chance.one_in(10)) script.kept = static_cast<double>(chance.below(1000)) / 1000;
}

}  // namespace

Script draw_script(std::uint64_t seed) {
  Chance chance(seed);
  Script script;
  draw_app(chance, script);
  draw_faults(chance, script);
  return script;
}

std::vector<Nanos> Script::presents() const {
  std::vector<Nanos> times;
  for (Nanos time = -kPast; time < kLength + kSecond; time += pace * kRefreshPeriod) {
    const auto hides = [&](Interval span) { return span.contains(time); };
    if (!hides(freeze) && !hides(rest) && std::ranges::none_of(janks, hides)) times.push_back(time);
  }
  return times;
}

Nanos Script::cpu_time(Nanos now) const {
  const Interval life = {-kPast, now};
  const Nanos idle = rest.clipped_to(life).length() + (freeze_is_idle ? freeze.clipped_to(life).length() : 0);
  return static_cast<Nanos>(
      (static_cast<double>(life.length() - idle) * cpu_percent + static_cast<double>(idle) * kIdlePercent) /
      100);
}

std::string Script::text() const {
  constexpr const char* kPhones[] = {"iPhone", "Android game", "Android views"};
  constexpr const char* kFaults[] = {"pause", "hang", "unplug", "kill", "cancel"};
  std::string words =
      fmt::format("{} at {} FPS and {}% CPU", kPhones[static_cast<int>(phone)], 60 / pace, cpu_percent);
  const auto add = [&](std::string_view what, Interval span) {
    if (!span.empty())
      words += fmt::format(", {} {}-{} s", what, to_seconds(span.start), to_seconds(span.end));
  };
  for (const Interval jank : janks) add("jank", jank);
  add(freeze_is_idle ? "deadlock" : "busy freeze", freeze);
  add("rest", rest);
  for (const Fault& fault : faults)
    add(fmt::format("{}{}", kFaults[static_cast<int>(fault.kind)], fault.loses_events ? " with loss" : ""),
        fault.span);
  return kept < 1 ? fmt::format("{}, cut to {}", words, kept) : words;
}

Truth truth_of(const Script& script) {
  const Interval run = {0, kLength};
  const Interval freeze = script.freeze.clipped_to(run);
  Truth truth = {static_cast<double>(script.janks.size() + (freeze.empty() ? 0 : 1)),
                 to_ms(std::max(freeze.length(), script.pace * kRefreshPeriod))};
  for (const Interval jank : script.janks)
    truth.longest_ms = std::max(truth.longest_ms, to_ms(jank.length()));
  for (const Nanos time : script.presents()) truth.fps += run.contains(time) ? 1 : 0;
  truth.fps /= to_seconds(kLength - script.rest.clipped_to(run).length());
  return truth;
}

const Fault* fault_at(const Script& script, Nanos time) {
  for (const Fault& fault : script.faults) {
    if (fault.kind < Fault::Kind::kKill && fault.span.contains(time)) return &fault;
  }
  return nullptr;
}

}  // namespace frameowl::faults
