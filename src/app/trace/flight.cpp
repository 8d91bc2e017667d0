#include "app/trace/flight.h"

#include <fmt/core.h>

#include <deque>
#include <map>

#include "app/trace/flight_analysis.h"
#include "app/trace/one_trace.h"
#include "app/trace/worst_traces.h"
#include "import/dumpsys/kernel_files.h"
#include "import/perfetto/run_notes.h"

namespace frameowl::tracing {
namespace {

namespace adb = devices::android;

constexpr Nanos kStepPeriod = 50 * kMillisecond;
constexpr Nanos kRetryPeriod = 250 * kMillisecond;
// Six periods at 60 Hz are a little under 100 ms.
constexpr Nanos kRounding = 500 * kMicrosecond;
// A frame this close to the end of a trace may not be whole in it.
constexpr Nanos kEdge = 200 * kMillisecond;
constexpr Nanos kLongestSave = 30 * kSecond;
// Someone is waiting for the run to end.
constexpr Nanos kLongestLastSave = 15 * kSecond;
constexpr Nanos kShortestSession = 2 * kSecond;
constexpr int kMostEmptySessions = 3;

}  // namespace

// The flight recorder's thread. A phone that takes snapshots keeps one session and writes a file for each
// trigger. On any other, a trigger ends the session. Both come down to: save each file, and replace a session
// that ended.
class FlightRecorder::Pilot {
 public:
  Pilot(FlightRecorder& owner, Ring ring) : owner_(owner), ring_(std::move(ring)), summary_(owner.summary_) {}

  void fly() {
    try {
      while (!full_ && !landed_) step_or_reconnect();
    } catch (const Error& error) {
      give_up(error.cause());
    } catch (const std::exception& error) {
      give_up(error.what());
    }
    summary_.missed += static_cast<int>(waiting_.size()) + (fired_ ? 1 : 0);
    owner_.over_ = true;
    while (is_saving() && !owner_.finishing_) Deadline(kStepPeriod, {}).sleep();
    // A recording takes its last traces only after its flight recorder has finished.
    if (!is_saving()) leave_phone();
  }

  void leave_phone() {
    try {
      if (ring_.has_session()) discard_saved();
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the next run tells of them.
    }
    for (const auto& [path, is_saved] : std::exchange(on_phone_, {})) {
      if (is_saved == nullptr || !*is_saved) ring_.warn(where_unsaved(path));
    }
    ring_.drop();
  }

 private:
  Nanos now() const { return plan_.options.clock(); }

  void give_up(const Message& why) {
    summary_.failure = why;
    owner_.listener_.tell(say("The flight recorder gave up: {}", why));
  }

  bool is_saving() const {
    return std::ranges::any_of(on_phone_,
                               [](const auto& trace) { return trace.second != nullptr && !*trace.second; });
  }

  void discard_saved() {
    for (auto trace = on_phone_.begin(); trace != on_phone_.end();) {
      const bool is_saved = trace->second != nullptr && *trace->second;
      if (is_saved) ring_.workspace().discard(trace->first);
      trace = is_saved ? on_phone_.erase(trace) : std::next(trace);
    }
  }

  void step_or_reconnect() {
    try {
      step();
    } catch (const LinkError& error) {
      if (error.is(adb::kPerfettoFailed)) throw;
      if (!std::exchange(link_lost_, true)) {
        owner_.listener_.tell(say("The flight recorder lost its ring: {}", error.cause()));
      }
      ring_.drop();
      summary_.missed += std::exchange(fired_, std::nullopt) ? 1 : 0;
      landed_ = owner_.finishing_;
      if (landed_) throw;
      Deadline(kRetryPeriod, {}).sleep();
    }
  }

  void step() {
    // Read before the requests, so that none from before the end is overlooked.
    const bool finishing = owner_.finishing_;
    if (!ring_.has_session()) arm();
    for (Request& request : owner_.take_requests()) waiting_.push_back(std::move(request));
    fire_next();
    ring_.session().follow(kStepPeriod);
    give_up_on_overdue_trigger(finishing);
    landed_ = finishing && !fired_ && waiting_.empty();
    // This also saves a trigger of the app whose delay is not over yet.
    if (landed_) ring_.session().stop();
    const std::vector<adb::WrittenTrace> written = ring_.session().take_written();
    const bool ended = ring_.session().ended();
    for (const adb::WrittenTrace& trace : written) {
      ring_.workspace().keep(trace.path);
      on_phone_[trace.path] = nullptr;
    }
    // Before the slow pull, so that the gap is short.
    if (ended) replace_session(!written.empty());
    for (const adb::WrittenTrace& trace : written) save(trace);
    discard_saved();
    // The app's trigger ended the session just before ours came.
    if (ended && std::exchange(fired_, std::nullopt)) ++summary_.missed;
  }

  void arm() {
    ring_.start();
    if (std::exchange(link_lost_, false)) owner_.listener_.tell(say("The flight recorder runs again"));
  }

  void give_up_on_overdue_trigger(bool finishing) {
    if (!fired_ || steady_now() - fired_at_ <= (finishing ? kLongestLastSave : kLongestSave)) return;
    owner_.listener_.tell(
        say("The phone saved no trace for {}", std::exchange(fired_, std::nullopt)->why.text()));
    ++summary_.missed;
    if (finishing) summary_.missed += static_cast<int>(std::exchange(waiting_, {}).size());
  }

  void replace_session(bool wrote) {
    if (!wrote) ring_.workspace().discard(ring_.session().path());
    if (landed_) return;
    // Before Android 12, this is all that shows of a config which the service has refused.
    empty_sessions_ = !wrote && now() - ring_.since() < kShortestSession ? empty_sessions_ + 1 : 0;
    if (empty_sessions_ == kMostEmptySessions) {
      throw LinkError(adb::kPerfettoFailed, say("perfetto keeps ending at once, without a trace"));
    }
    arm();
  }

  // A burst of janks makes one trace.
  void fire_next() {
    while (!waiting_.empty()) {
      const bool covered = covered_.contains(waiting_.front().time);
      if (!covered && fired_) return;
      const Request request = waiting_.front();
      waiting_.pop_front();
      if (covered) {
        if (fired_) fired_->weight = std::max(fired_->weight, request.weight);
        if (!fired_ && kept_latest_) worst_.raise_latest(request.weight);
        continue;
      }
      if ((request.time < ring_.since() && request.is_frame) || !worst_.place_for(request.weight, 0)) {
        ++summary_.missed;
        continue;
      }
      fired_ = request;
      fired_at_ = steady_now();
      const adb::Output output = ring_.workspace().shell().run("trigger_perfetto " + plan_.own_trigger);
      if (!output.ok())
        throw LinkError(adb::kPerfettoFailed, say("trigger_perfetto failed: {}", output.err.substr(0, 200)));
      covered_ = {ring_.since(), now() + kOwnStopDelay - kEdge};
    }
  }

  // What to add to a time since the phone's boot to get the host's clock, good to about 10 ms.
  std::optional<Nanos> read_clock_offset() {
    const Nanos asked = now();
    const std::optional<Nanos> uptime =
        dumpsys::parse_uptime(ring_.workspace().shell().run("cat /proc/uptime").out);
    return uptime ? std::optional((asked + now()) / 2 - *uptime) : std::nullopt;
  }

  void save(const adb::WrittenTrace& written) {
    const bool stops = plan_.options.stops_at_cap;
    if (full_ || !worst_.place_for(stops ? 0 : kMaxTime, written.bytes)) {
      fired_.reset();
      return turn_away(written);
    }
    const std::optional<Nanos> offset = read_clock_offset();
    std::string bytes;
    ring_.workspace().phone().pull(written.path, [&](std::string_view piece) { bytes += piece; });

    FlightTrace trace{.size = bytes.size()};
    const Request request = request_behind(perfetto::find_triggers(bytes), offset);
    trace.found = {.time = request.time - owner_.start_, .trigger = request.why};
    if (offset) trace.found.offset = *offset - owner_.start_;
    explain(bytes, plan_.target.app, request.is_frame, trace);
    const AttachedTrace& found = trace.found;
    const Nanos weight =
        request.weight == 0 && found.subject ? found.incidents[*found.subject].span.length() : request.weight;
    const std::optional<WorstTraces::Place> place = worst_.place_for(weight, trace.size);
    if (!place) return turn_away(written);
    trace.number = place->number;
    worst_.add(*place, weight, trace.size);
    kept_latest_ = true;
    const auto is_saved = std::make_shared<std::atomic<bool>>(false);
    owner_.listener_.save(trace, std::move(bytes), [is_saved] { *is_saved = true; });
    on_phone_[written.path] = is_saved;
    drop_displaced(*place);
    summary_.traces.push_back(std::move(trace));
    if (worst_.is_full() || !place->displaced.empty()) reach_cap();
  }

  void turn_away(const adb::WrittenTrace& written) {
    ++summary_.missed;
    kept_latest_ = false;
    ring_.workspace().discard(written.path);
    on_phone_.erase(written.path);
    reach_cap();
  }

  void drop_displaced(const WorstTraces::Place& place) {
    for (const int number : place.displaced) {
      const auto milder = std::ranges::find(summary_.traces, number, &FlightTrace::number);
      owner_.listener_.drop(*milder, number == place.number);
      summary_.traces.erase(milder);
      ++summary_.missed;
    }
  }

  Request request_behind(const std::vector<perfetto::Trigger>& triggers, std::optional<Nanos> offset) {
    const bool ours =
        triggers.empty() || std::ranges::count(triggers, plan_.own_trigger, &perfetto::Trigger::name) > 0;
    if (ours && fired_) return *std::exchange(fired_, std::nullopt);
    if (triggers.empty()) return {{"trigger-phone"}, now()};
    const Nanos time = offset ? triggers[0].time + *offset : now();
    // The frame that the app fired for may yet be seen here too.
    covered_.end = std::max(covered_.end, time + kEdge);
    return {Phrase::of(triggers[0].name), time};
  }

  void reach_cap() {
    if (std::exchange(reached_cap_, true)) return;
    const FlightOptions& options = plan_.options;
    const Message cap = worst_.is_full()
                            ? say_count(options.max_traces, "{} trace", "{} traces")
                            : fmt::format("{:g} MiB", static_cast<double>(options.max_bytes) / (1 << 20));
    full_ = options.stops_at_cap;
    owner_.listener_.tell(
        full_ ? say("The flight recorder stopped at its cap of {}", cap)
              : say("The flight recorder is at its cap of {}, and from now on keeps the worst", cap));
  }

  FlightRecorder& owner_;
  Ring ring_;
  const FlightPlan& plan_ = ring_.plan();
  FlightSummary& summary_;
  // The traces that are kept there, and whether each is saved; null until the listener has it.
  std::map<std::string, std::shared_ptr<std::atomic<bool>>> on_phone_;
  std::deque<Request> waiting_;
  // The request whose trace is awaited.
  std::optional<Request> fired_;
  Nanos fired_at_ = 0;
  int empty_sessions_ = 0;
  // The time that the latest trace holds, or will.
  Interval covered_;
  WorstTraces worst_{plan_.options.max_traces, plan_.options.max_bytes};
  bool kept_latest_ = false;
  bool reached_cap_ = false;
  bool link_lost_ = false;
  bool full_ = false;
  bool landed_ = false;
};

FlightRecorder::FlightRecorder(Ring ring, Nanos start, FlightListener listener)
    : options_(ring.plan().options),
      listener_(std::move(listener)),
      start_(start),
      pilot_(std::make_unique<Pilot>(*this, std::move(ring))),
      thread_([this] { pilot_->fly(); }) {}

FlightRecorder::~FlightRecorder() {
  finishing_ = true;
  if (thread_.joinable()) thread_.join();
  pilot_->leave_phone();
}

void FlightRecorder::watch(const Tick& tick) {
  if (!options_.trigger_on) return;
  const std::scoped_lock lock(mutex_);
  for (const Present& frame : tick.frames) {
    if (!frame.frame_time || *frame.frame_time + kRounding < *options_.trigger_on) continue;
    const Phrase length = Phrase::of(fmt::format("{:.0f}", to_ms(*frame.frame_time)));
    requests_.push_back({{"trigger-frame", {length}}, start_ + frame.time, true, *frame.frame_time});
  }
}

void FlightRecorder::trigger(const Phrase& why) {
  const std::scoped_lock lock(mutex_);
  requests_.push_back({why, options_.clock(), false, kMaxTime});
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
