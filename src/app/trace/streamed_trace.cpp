#include "app/trace/streamed_trace.h"

#include <atomic>

#include "app/trace/one_trace.h"
#include "base/text.h"
#include "capture_config/presets.h"
#include "devices/android/tracing/trace_stream.h"
#include "import/dumpsys/kernel_files.h"
#include "import/perfetto/trace_window.h"

namespace frameowl::tracing {
namespace {

namespace adb = devices::android;

constexpr Nanos kFetchPeriod = 200 * kMillisecond;
constexpr Nanos kReconnectPeriod = 500 * kMillisecond;
// The last flush, and stopping the sources, each take up to a few seconds.
constexpr Nanos kLongestEnding = 15 * kSecond;
constexpr int kMostEmptyStreams = 3;
// /proc/uptime is cut to this.
constexpr Nanos kUptimeStep = 10 * kMillisecond;
constexpr int kFirstAndroidWithFlushMode = 16;
constexpr int kFirstReleaseWithFlushMode = 54;

std::string config_for_stream(const Target& target) {
  std::string text = config::causes_config(target.app, target.android);
  if (target.android.number < kFirstAndroidWithFlushMode) return text;
  // Without it these releases flush only every 5 s, and earlier ones do not know the field.
  const std::string version = target.phone.run("perfetto --version").out;
  const std::size_t number = version.find(" v");
  if (number != std::string::npos &&
      leading_number<int>(std::string_view(version).substr(number + 2)) >= kFirstReleaseWithFlushMode)
    text += "write_flush_mode: WRITE_FLUSH_DISABLED\n";
  return text;
}

class StreamedTrace : public devices::TraceSource {
 public:
  StreamedTrace(Target target, Clock clock)
      : target_(std::move(target)), clock_(std::move(clock)), config_(config_for_stream(target_)) {
    begin();
    Deadline(kSettlingTime, {}).sleep();
  }

  void finish() override { finishing_ = true; }

  std::optional<Stretch> next(Nanos keep_from) override {
    while (true) {
      if (std::optional<Stretch> stretch = window_ ? window_->take(keep_from) : std::nullopt) {
        stretch->offset = offset_.value_or(0);
        return stretch;
      }
      if (failure_) std::rethrow_exception(failure_);
      if (!stream_ && finishing_) return std::nullopt;
      step();
    }
  }

 private:
  void step() {
    try {
      stream_ ? fetch() : begin();
    } catch (const LinkError& error) {
      if (error.is(adb::kPerfettoFailed)) failure_ = std::current_exception();
      if (stream_) window_->end(false);
      if (!stream_) Deadline(kReconnectPeriod, {}).sleep();
      stream_.reset();
      workspace_.reset();
    }
  }

  void begin() {
    if (!workspace_) {
      workspace_.emplace(target_.phone, target_.facts.sdk, workspace_name_);
      workspace_name_ = workspace_->name();
    }
    stream_.emplace(*workspace_, config_);
    window_.emplace();
    offset_.reset();
  }

  void fetch() {
    if (stream_->caught_up()) {
      // Read before the pause, in which the last frames of the recording are shown.
      const bool must_stop = finishing_ && !ending_;
      Deadline(ending_ ? kFetchPeriod / 4 : kFetchPeriod, {}).sleep();
      if (must_stop) stop();
      read_clocks();
    } else if (!offset_) {
      read_clocks();
    } else if (finishing_ && !ending_) {
      stop();
    }
    if (ending_) ending_->check("perfetto");
    window_->add(stream_->read());
    if (!stream_->ended()) return;
    window_->end(stream_->ended_whole());
    // Before Android 12, this is all that shows of a config which the service has refused.
    empty_streams_ = window_->has_events() ? 0 : empty_streams_ + 1;
    if (empty_streams_ == kMostEmptyStreams)
      throw LinkError(adb::kPerfettoFailed, say("perfetto failed on the phone: {}", stream_->remarks()));
    stream_.reset();
  }

  void stop() {
    ending_.emplace(kLongestEnding, nullptr);
    stream_->stop();
  }

  // The clocks drift, and the host's stands still while it sleeps. The offset moves only as far as it must.
  void read_clocks() {
    const Nanos asked = clock_();
    const std::optional<Nanos> uptime =
        dumpsys::parse_uptime(workspace_->shell().run("read -r up </proc/uptime; echo $up").out);
    if (!uptime) devices::bad_data(say("no time since its start"));
    const Interval possible = {asked - *uptime - kUptimeStep, clock_() - *uptime};
    offset_ =
        std::clamp(offset_.value_or(possible.start + possible.length() / 2), possible.start, possible.end);
  }

  const Target target_;
  const Clock clock_;
  const std::string config_;
  std::optional<adb::Workspace> workspace_;
  std::string workspace_name_;
  std::optional<adb::TraceStream> stream_;
  std::optional<perfetto::TraceWindow> window_;
  std::optional<Nanos> offset_;
  int empty_streams_ = 0;
  std::exception_ptr failure_;
  std::atomic<bool> finishing_ = false;
  std::optional<Deadline> ending_;
};

}  // namespace

std::unique_ptr<devices::TraceSource> stream_trace(Target target, Clock clock) {
  return std::make_unique<StreamedTrace>(std::move(target), std::move(clock));
}

}  // namespace frameowl::tracing
