#include "workflows/trace/flight.h"

#include <fmt/core.h>

#include <cstdlib>
#include <deque>
#include <random>

#include "base/words.h"
#include "devices/android/adb/quote.h"
#include "formats/perfetto/run_notes.h"
#include "workflows/trace/flight_analysis.h"
#include "workflows/trace/one_trace.h"

namespace frameowl::tracing {
namespace {

namespace adb = devices::android;
using devices::LinkError;

constexpr Nanos kStepPeriod = 50 * kMillisecond;
constexpr Nanos kRetryPeriod = 250 * kMillisecond;
// Six periods at 60 Hz are a little under 100 ms.
constexpr Nanos kRounding = 500 * kMicrosecond;
// A frame this close to the end of a trace may not be whole in it.
constexpr Nanos kEdge = 200 * kMillisecond;
constexpr Nanos kLongestSave = 30 * kSecond;

}  // namespace

FlightPlan::FlightPlan(Target reached, FlightOptions given, const Tell& warn)
    : target(std::move(reached)),
      options(std::move(given)),
      own_trigger(fmt::format("frameowl_{:08x}", std::random_device()())),
      config(config_for_flight(options.config, target.app, target.android, own_trigger)) {
  warn_before_start(target, config, warn);
}

// The flight recorder's thread. A phone that takes snapshots keeps one session and writes a file for each
// trigger. On any other, a trigger ends the session. Both come down to: save each file, and replace a session
// that ended.
class FlightRecorder::Pilot {
 public:
  explicit Pilot(FlightRecorder& owner) : owner_(owner), plan_(owner.plan_), summary_(owner.summary_) {}

  void fly() {
    try {
      while (!full_ && !landed_) step_or_reconnect();
    } catch (const std::exception& error) {
      summary_.failure = error.what();
      owner_.listener_.tell(fmt::format("The flight recorder gave up: {}", error.what()));
    }
    summary_.missed += static_cast<int>(waiting_.size()) + (fired_ ? 1 : 0);
  }

 private:
  Nanos now() const { return plan_.options.clock(); }

  void step_or_reconnect() {
    try {
      step();
    } catch (const LinkError& error) {
      if (error.is(adb::kPerfettoFailed)) throw;
      if (!std::exchange(link_lost_, true)) {
        owner_.listener_.tell(fmt::format("The flight recorder lost its ring: {}", error.what()));
      }
      session_.reset();
      workspace_.reset();
      summary_.missed += std::exchange(fired_, std::nullopt) ? 1 : 0;
      landed_ = owner_.finishing_;
      if (landed_) throw;
      devices::Deadline(kRetryPeriod, {}).sleep();
    }
  }

  void step() {
    // Read before the requests, so that none from before the end is overlooked.
    const bool finishing = owner_.finishing_;
    if (!session_) arm();
    for (Request& request : owner_.take_requests()) waiting_.push_back(std::move(request));
    fire_next();
    session_->follow(kStepPeriod);
    if (fired_ && steady_now() - fired_at_ > kLongestSave) {
      owner_.listener_.tell("The phone saved no trace for " + std::exchange(fired_, std::nullopt)->why);
      ++summary_.missed;
    }
    landed_ = finishing && !fired_ && waiting_.empty();
    // This also saves a trigger of the app whose delay is not over yet.
    if (landed_) session_->stop();
    const std::vector<adb::WrittenTrace> written = session_->take_written();
    const bool ended = session_->ended();
    if (ended) {
      if (written.empty()) workspace_->discard(session_->path());
      // Before the slow pull, so that the gap is short.
      if (!landed_) arm();
    }
    for (const adb::WrittenTrace& trace : written) save(trace);
    // The app's trigger ended the session just before ours came.
    if (ended && std::exchange(fired_, std::nullopt)) ++summary_.missed;
  }

  void arm() {
    session_.reset();
    if (!workspace_) {
      workspace_.emplace(plan_.target.phone, plan_.target.facts.sdk, workspace_name_);
      workspace_name_ = workspace_->name();
      warn_of_leftovers(*workspace_, owner_.listener_.tell);
    }
    session_.emplace(*workspace_, plan_.config.text);
    running_since_ = now();
    owner_.began_ = true;
    if (std::exchange(link_lost_, false)) owner_.listener_.tell("The flight recorder runs again");
  }

  // A burst of janks makes one trace.
  void fire_next() {
    while (!waiting_.empty()) {
      const bool covered = covered_.contains(waiting_.front().time);
      if (!covered && fired_) return;
      const Request request = waiting_.front();
      waiting_.pop_front();
      if (covered) continue;
      if (request.time < running_since_ && request.is_frame) {
        ++summary_.missed;
        continue;
      }
      fired_ = request;
      fired_at_ = steady_now();
      const adb::Output output = workspace_->shell().run("trigger_perfetto " + plan_.own_trigger);
      if (!output.ok())
        throw LinkError(adb::kPerfettoFailed, "trigger_perfetto failed: " + output.err.substr(0, 200));
      covered_ = {running_since_, now() + kOwnStopDelay - kEdge};
    }
  }

  // What to add to a time since the phone's boot to get the host's clock, good to about 10 ms.
  std::optional<Nanos> read_clock_offset() {
    const Nanos asked = now();
    const double seconds = std::strtod(workspace_->shell().run("cat /proc/uptime").out.c_str(), nullptr);
    if (!(seconds > 0 && seconds < to_seconds(kMaxTime))) return std::nullopt;
    return (asked + now()) / 2 - static_cast<Nanos>(seconds * kSecond);
  }

  void save(const adb::WrittenTrace& written) {
    if (full_ || bytes_ + written.bytes > plan_.options.max_bytes) {
      summary_.missed += fired_ ? 0 : 1;
      return stop_at_cap(fmt::format("{:g} MiB", static_cast<double>(plan_.options.max_bytes) / (1 << 20)));
    }
    const std::optional<Nanos> offset = read_clock_offset();
    std::string bytes;
    workspace_->take(written.path, [&](std::string_view piece) { bytes += piece; });
    bytes_ += bytes.size();

    FlightTrace trace{.number = static_cast<int>(summary_.traces.size()) + 1, .size = bytes.size()};
    const Request request = request_behind(perfetto::find_triggers(bytes), offset);
    trace.trigger = request.why;
    trace.time = request.time;
    explain(bytes, plan_.target.app, offset, request.is_frame, trace);
    owner_.listener_.save(trace, std::move(bytes));
    summary_.traces.push_back(std::move(trace));
    if (std::ssize(summary_.traces) >= plan_.options.max_traces) {
      stop_at_cap(counted(plan_.options.max_traces, "trace"));
    }
  }

  Request request_behind(const std::vector<perfetto::Trigger>& triggers, std::optional<Nanos> offset) {
    const bool ours =
        triggers.empty() || std::ranges::count(triggers, plan_.own_trigger, &perfetto::Trigger::name) > 0;
    if (ours && fired_) return *std::exchange(fired_, std::nullopt);
    if (triggers.empty()) return {"a trigger on the phone", now()};
    const Nanos time = offset ? triggers[0].time + *offset : now();
    // The frame that the app fired for may yet be seen here too.
    covered_.end = std::max(covered_.end, time + kEdge);
    return {triggers[0].name, time};
  }

  void stop_at_cap(const std::string& cap) {
    if (!std::exchange(full_, true))
      owner_.listener_.tell("The flight recorder stopped at its cap of " + cap);
  }

  FlightRecorder& owner_;
  const FlightPlan& plan_;
  FlightSummary& summary_;
  std::optional<adb::Workspace> workspace_;
  std::string workspace_name_;
  std::optional<adb::TraceSession> session_;
  std::deque<Request> waiting_;
  // The request whose trace is awaited.
  std::optional<Request> fired_;
  Nanos fired_at_ = 0;
  Nanos running_since_ = 0;
  // The time that the latest trace holds, or will.
  Interval covered_;
  std::uint64_t bytes_ = 0;
  bool link_lost_ = false;
  bool full_ = false;
  bool landed_ = false;
};

FlightRecorder::FlightRecorder(FlightPlan plan, Nanos start, FlightListener listener)
    : plan_(std::move(plan)), listener_(std::move(listener)), summary_{.start = start}, thread_([this] {
        Pilot(*this).fly();
        over_ = true;
      }) {}

FlightRecorder::~FlightRecorder() {
  finishing_ = true;
  if (thread_.joinable()) thread_.join();
}

void FlightRecorder::watch(const Tick& tick) {
  if (!plan_.options.trigger_on) return;
  const std::scoped_lock lock(mutex_);
  for (const Present& frame : tick.frames) {
    if (!frame.frame_time || *frame.frame_time + kRounding < *plan_.options.trigger_on) continue;
    requests_.push_back(
        {fmt::format("a frame of {:.0f} ms", to_ms(*frame.frame_time)), summary_.start + frame.time, true});
  }
}

void FlightRecorder::trigger(const std::string& why) {
  const std::scoped_lock lock(mutex_);
  requests_.push_back({why, plan_.options.clock()});
}

std::vector<FlightRecorder::Request> FlightRecorder::take_requests() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(requests_, {});
}

FlightSummary FlightRecorder::finish() {
  finishing_ = true;
  if (thread_.joinable()) thread_.join();
  summary_.missed += static_cast<int>(take_requests().size());
  return summary_;
}

}  // namespace frameowl::tracing
