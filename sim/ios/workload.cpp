#include "sim/ios/workload.h"

#include <cmath>

namespace frameowl::sim::workload {
namespace {

constexpr Nanos kWakeLatency = 20 * kMicrosecond;
constexpr Nanos kLongestStall = 64 * kSecond;

// A frame's work is laid out in sixteenths of a refresh. What makes it late comes after the second.
struct Steps {
  explicit Steps(const Frame& frame)
      : start(frame.start),
        unit(frame.refresh / 16),
        delay(frame.cause == Cause::kGpu ? 0 : frame.shown - frame.due) {}

  Nanos operator[](int step) const { return start + step * unit + (step > 2 ? delay : 0); }

  Nanos start;
  Nanos unit;
  Nanos delay;
};

Turn woken(Role role, int cpu, Interval running) {
  return {role, cpu, running.start - kWakeLatency, running};
}

std::optional<Nanos> neighbour(const AppModel& app, Nanos time, bool later) {
  for (Nanos reach = 32 * kMillisecond; reach < 2 * kLongestStall; reach *= 2) {
    const std::vector<Nanos> found =
        app.frames(later ? Interval{time, time + reach} : Interval{std::max<Nanos>(0, time - reach), time});
    if (!found.empty()) return later ? found.front() : found.back();
  }
  return std::nullopt;
}

Frame frame_at(const AppModel& app, std::optional<Nanos> before, Nanos shown) {
  const Phase phase = app.at(shown);
  const Conditions& conditions = phase.conditions;
  Frame frame = {.swap_id = static_cast<std::uint64_t>(1000 + shown / (100 * kMicrosecond)),
                 .pid = phase.pid,
                 .refresh = std::llround(kSecond / conditions.refresh_hz),
                 .due = shown,
                 .shown = shown,
                 .cause = conditions.jank_cause};
  const auto draws_alike = [&](Nanos time) {
    const Phase then = app.at(time);
    return then.state == AppState::kForeground && then.pid == phase.pid &&
           then.conditions.fps == conditions.fps && then.conditions.refresh_hz == conditions.refresh_hz;
  };
  if (before && conditions.fps > 0 && draws_alike(*before) && draws_alike((*before + shown) / 2)) {
    const Nanos due =
        *before + frame.refresh * std::llround(std::ceil(conditions.refresh_hz / conditions.fps));
    if (shown - due > frame.refresh / 2) frame.due = due;
  }
  frame.start = frame.due - frame.refresh;
  const Steps at(frame);
  if (conditions.surface_view == 0) frame.commit = {at[4], at[5]};
  frame.render = {at[7], at[10]};
  return frame;
}

}  // namespace

Identity identity_of(Role role, int app_pid) {
  // On a phone that has been on for long, ids are higher than any of Linux.
  const std::uint64_t first = 9'000'000 + static_cast<std::uint64_t>(app_pid) * 16;
  switch (role) {
    case Role::kMain: return {first + 1, app_pid, kAppName, ""};
    case Role::kWorker: return {first, app_pid, kAppName, "FeedStore"};
    case Role::kRenderServer: return {1304, 73, "backboardd", "com.apple.coreanimation.render-server"};
    case Role::kHog: return {2200, 240, "photoanalysisd", ""};
    default: return {900, 35, "logd", ""};
  }
}

std::vector<Turn> Frame::turns() const {
  const Steps at(*this);
  const std::vector<Function> updating = {kStart, kAppMain, kRunLoop, kUpdateCells};
  Turn main = woken(Role::kMain, 0, {at[1], at[6]});
  main.stacks = {{at[1], updating}, {at[4], {kStart, kAppMain, kRunLoop, kCommitTransaction}}};
  Turn server = woken(Role::kRenderServer, 1, render);
  server.runnable = at[6] - kWakeLatency;
  server.waker = Role::kMain;
  if (at.delay == 0) return {main, server};

  const Interval away = {at[2], at[2] + at.delay};
  const Wait wait = cause == Cause::kLock            ? Wait::kLock
                    : cause == Cause::kIo            ? Wait::kIo
                    : cause == Cause::kSleep         ? Wait::kSleep
                    : cause == Cause::kCpuContention ? Wait::kPreempted
                                                     : Wait::kIdle;
  if (wait == Wait::kIdle) {
    main.stacks.insert(
        main.stacks.begin() + 1,
        {{away.start, {kStart, kAppMain, kRunLoop, kUpdateCells, kDecodeImages}}, {away.end, updating}});
    return {main, server};
  }
  Turn rest = main;
  main.running.end = away.start;
  main.after = rest.before = wait;
  rest.running.start = away.end;
  rest.runnable = wait == Wait::kPreempted ? away.start : away.end - kWakeLatency;
  if (wait == Wait::kPreempted) return {main, woken(Role::kHog, 0, away), rest, server};
  if (wait != Wait::kLock) return {main, rest, server};
  rest.waker = Role::kWorker;
  Turn worker = woken(Role::kWorker, 2, {at[1], away.end + at.unit});
  worker.stacks = {{at[1], {kWorkerStart, kRebuildIndex}}};
  return {main, worker, rest, server};
}

std::vector<Signpost> Frame::signposts() const {
  const Steps at(*this);
  const Signpost update = {"Update cells", {at[1] + at.unit / 4, at[4] - at.unit / 4}};
  if (at.delay == 0) return {update};
  return {update, {"Load feed", {at[2] - at.unit / 4, at[3]}}};
}

std::vector<Frame> frames_in(const AppModel& app, Interval window) {
  std::vector<Nanos> times = app.frames(window);
  if (const std::optional<Nanos> next = neighbour(app, window.end, true)) times.push_back(*next);
  std::optional<Nanos> before = neighbour(app, window.start, false);
  std::vector<Frame> frames;
  frames.reserve(times.size());
  for (const Nanos shown : times) {
    frames.push_back(frame_at(app, before, shown));
    before = shown;
  }
  if (!frames.empty() && frames.back().start >= window.end) frames.pop_back();
  return frames;
}

std::vector<Turn> background_turns(Interval window) {
  constexpr Nanos kPeriod = 20 * kMillisecond;
  std::vector<Turn> turns;
  for (Nanos time = window.start / kPeriod * kPeriod + 100 * kMicrosecond; time < window.end + kPeriod;
       time += kPeriod)
    turns.push_back(woken(Role::kDaemon, 3, {time, time + 100 * kMicrosecond}));
  return turns;
}

}  // namespace frameowl::sim::workload
