#include "app/record/recorder.h"

#include <atomic>
#include <set>
#include <thread>

#include "analysis/frames/target.h"
#include "app/record/cause_keeper.h"
#include "app/record/feed.h"
#include "base/wall_clock.h"
#include "os/home.h"
#include "recording/rewrite.h"

namespace frameowl::recorder {
namespace {

constexpr Nanos kPollPeriod = 100 * kMillisecond;
constexpr std::size_t kMaxMarkBytes = 1000;

std::filesystem::path running_folder() { return home_folder() / "running"; }

void require_mark_text(const std::string& text) {
  if (text.empty() || text.size() > kMaxMarkBytes) {
    throw Error(Error::Kind::kUsage,
                text.empty() ? say("the mark has no name") : say("the mark's name is too long"),
                say("Give a name of 1 to {} bytes.", kMaxMarkBytes));
  }
}

}  // namespace

class Recorder::State {
 public:
  State(const phones::Platform& platform, const std::string& phone_id, Options given)
      : options(std::move(given)) {
    recording::require_free_path(options.path, options.replace);
    RecordingInfo info{.plan = metrics::make_plan(platform.name(), options.live.app_id, options.metrics,
                                                  options.live.causes),
                       .tags = options.tags};
    options.live.metrics = info.plan.metrics;
    analysis.app = info.plan.app_id;
    if (const auto target = options.tags.find(kTargetTag); target != options.tags.end())
      analysis.target_fps = parse_target_fps(kTargetTag, target->second);
    const auto begin_trace = [&] {
      if (options.live.causes && !traces) traces = platform.trace_source(phone_id, options.live, *source);
    };
    devices::LiveOptions live = options.live;
    live.before_launch = begin_trace;
    source = platform.live_source(phone_id, live);
    info.subject = source->prepare();
    begin_trace();
    if (!options.phone_alias.empty()) info.subject.phone_id = info.subject.phone_name = options.phone_alias;
    info.started_unix_ms = unix_now_ms();
    info.plan.start = options.live.clock();
    session.emplace(options.path, info, options.replace, options.duration.value_or(kMaxTime));
    subject = info.subject;
    plan = info.plan;
    announce();
  }

  Nanos now() const { return options.live.clock() - plan.start; }

  void ask(std::function<void()> request) {
    const std::lock_guard lock(mutex_);
    requests_.push_back(std::move(request));
  }

  void attach(Attachment attachment, std::string bytes, std::function<void()> when_saved) {
    ask([this, attachment = std::move(attachment), bytes = std::move(bytes),
         when_saved = std::move(when_saved)] {
      session->attach(attachment, bytes);
      when_saved();
    });
  }

  void remove_withdrawn() const {
    if (withdrawn.empty()) return;
    try {
      recording::remove_attachments(
          options.path, [&](const Attachment& one) { return withdrawn.contains(one.description); });
    } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): it is whole, and only larger.
    }
  }

  // Returns the time at which the recording ended.
  Nanos follow(Feed& feed) {
    const Nanos limit = options.duration.value_or(kMaxTime);
    const bool is_refused = options.live.causes && !traces;
    for (Nanos told = 0;;) {
      // Read first, so that each event from before this moment is fed before the ticks up to it.
      const Nanos time = now();
      const bool stopped = options.live.stop->cancelled();
      if (stopped || time >= limit) return time;
      drain(feed);
      if (is_refused && time >= told + kTickPeriod) {
        told = time - time % kTickPeriod;
        session->tell({.ranking = {.untraced = told}});
      }
      session->advance(time);
      feed.wait(std::min({kPollPeriod, kTickPeriod - time % kTickPeriod, limit - time}));
    }
  }

  void drain(Feed& feed) {
    const Feed::Batch batch = feed.take();
    for (const RawEvent& event : batch.events) session->feed(event);
    for (const auto& [taken, image] : batch.screenshots) {
      session->attach({.time = std::max<Nanos>(taken - plan.start, 0), .kind = Attachment::kScreenshot},
                      image);
    }
    for (Mark& mark : session->live_file().take_marks()) {
      mark.time = std::clamp<Nanos>(mark.time - plan.start, 0, now());
      session->mark(mark);
    }
    for (const auto& request : take_requests()) request();
  }

  Options options;
  Subject subject;
  Plan plan;
  AnalysisOptions analysis;
  std::set<std::string> withdrawn;
  std::unique_ptr<devices::LiveSource> source;
  std::unique_ptr<devices::TraceSource> traces;
  std::optional<Session> session;

  // Follows the trace, if there is one, on a thread of its own.
  class Causes {
   public:
    explicit Causes(State& state) : state_(state), keeper_(state.analysis, state.plan.start, outputs()) {
      if (state.traces) thread_ = std::thread([this] { follow(); });
    }
    Causes(const Causes&) = delete;
    ~Causes() {
      end_at(state_.now());
      wait();
    }

    void end_at(Nanos time) {
      end_ = std::min<Nanos>(end_, time);
      if (state_.traces) state_.traces->finish();
    }
    void wait() {
      if (thread_.joinable()) thread_.join();
    }

    void conclude() {
      wait();
      if (state_.options.live.causes) keeper_.conclude(end());
    }

   private:
    Nanos end() const { return std::min<Nanos>(end_, state_.options.duration.value_or(kMaxTime)); }

    CauseKeeper::Outputs outputs() {
      return {[this](Attachment attachment, std::string bytes) {
                state_.attach(std::move(attachment), std::move(bytes), [] {});
              },
              [this](CauseNews news) {
                state_.ask([&state = state_, told = std::move(news)] { state.session->tell(told); });
              },
              [this] { return end(); }};
    }

    void follow() {
      try {
        keeper_.follow(*state_.traces);
        if (!keeper_.searched_anything()) fail(say("it had no scheduling events"));
      } catch (const Error& error) {
        fail(error.cause());
      } catch (const std::exception& error) {
        fail(error.what());
      }
    }

    void fail(const Message& cause) {
      state_.ask([&state = state_, why = say("the trace for --causes failed: {}", cause).english()] {
        state.session->fail(why);
        state.session->mark({state.now(), Mark::kMarker, why});
      });
    }

    State& state_;
    std::atomic<Nanos> end_ = kMaxTime;
    CauseKeeper keeper_;
    std::thread thread_;
  };

 private:
  void announce() {
    try {
      session->live_file().announce(running_folder());
    } catch (const std::runtime_error&) {
      subject.warnings.emplace_back(say(
          "`frameowl mark` will need --recording FILE, because FRAMEOWL_HOME or the home folder cannot be "
          "written."));
    }
  }

  std::vector<std::function<void()>> take_requests() {
    const std::lock_guard lock(mutex_);
    return std::exchange(requests_, {});
  }

  std::mutex mutex_;
  std::vector<std::function<void()>> requests_;
};

Recorder::Recorder(const phones::Platform& platform, const std::string& phone_id, Options options)
    : state_(std::make_unique<State>(platform, phone_id, std::move(options))) {}

Recorder::~Recorder() = default;

const Subject& Recorder::subject() const { return state_->subject; }
const Plan& Recorder::plan() const { return state_->plan; }
Nanos Recorder::now() const { return state_->now(); }
void Recorder::stop() { state_->options.live.stop->cancel(); }

void Recorder::complete() {
  state_->ask([this] { state_->session->fulfil(); });
  stop();
}

RecordingInfo Recorder::run(const Listener& listener, const std::function<void()>& before_closing) {
  Session& session = *state_->session;
  try {
    session.listen(listener);
    Feed feed(*state_->source, state_->options.live.stop);
    State::Causes causes(*state_);
    const Nanos end = state_->follow(feed);
    causes.end_at(end);
    state_->drain(feed);
    session.stop(end);
    feed.end();
    causes.conclude();
    state_->drain(feed);
    session.close();
    if (before_closing) before_closing();
    state_->drain(feed);
    session.finish(feed.failure() ? RecordingInfo::State::kInterrupted : RecordingInfo::State::kFinished);
    state_->remove_withdrawn();
    if (feed.failure()) std::rethrow_exception(feed.failure());
    return session.info();
  } catch (...) {
    // Lets go of the file, so that it no longer counts as running.
    state_->session.reset();
    throw;
  }
}

void Recorder::mark(const std::string& kind, const std::string& text) {
  require_mark_text(text);
  state_->ask([this, mark = Mark{now(), kind, text}] { state_->session->mark(mark); });
}

void Recorder::attach(Attachment attachment, std::string bytes, std::function<void()> when_saved) {
  state_->attach(std::move(attachment), std::move(bytes), std::move(when_saved));
}

void Recorder::withdraw(const std::string& description) {
  state_->ask([this, description] { state_->withdrawn.insert(description); });
}

void Recorder::fail(const std::string& why) {
  state_->ask([this, why] { state_->session->fail(why); });
}

std::vector<std::string> mark_running(const std::string& path, const std::string& kind,
                                      const std::string& text) {
  require_mark_text(text);
  const Mark mark{steady_now(), kind, text};
  std::vector<std::string> marked =
      path.empty() ? recording::running_recordings(running_folder()) : std::vector{path};
  std::erase_if(marked, [&](const std::string& recording) { return !recording::send_mark(recording, mark); });
  if (marked.empty()) {
    throw Error(Error::Kind::kUsage,
                path.empty() ? say("no recording is running") : say("{} is not being recorded", path),
                say("Start one with `frameowl record`, as this user and with the same FRAMEOWL_HOME."));
  }
  return marked;
}

}  // namespace frameowl::recorder
