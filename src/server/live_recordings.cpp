#include "server/live_recordings.h"

#include <atomic>

#include "app/record/cause_views.h"
#include "app/trace/flight_runs.h"
#include "output/charts/recording_json.h"
#include "recording/reader.h"
#include "server/live_events.h"

namespace frameowl::server {

constexpr Nanos kFlightTrigger = 100 * kMillisecond;

struct LiveRecordings::Run {
  std::shared_ptr<Cancellation> stop;
  Nanos screenshot_period = 0;
  std::promise<void> finishing;
  std::shared_future<void> finished = finishing.get_future();
  // Reaching the phone takes a while. Other threads read what follows only once this is set.
  std::atomic<bool> started = false;
  library::Item item;
  std::unique_ptr<recorder::Recorder> recorder;
  std::optional<tracing::Ring> flight;
  mutable std::mutex ranking_mutex;
  std::optional<recorder::Ranking> ranking;

  void follow(const recorder::Listener& listener) {
    std::optional<tracing::FlightRecorder> ring;
    if (flight) ring.emplace(std::move(*flight), recorder->plan().start, tracing::attaching_to(*recorder));
    recorder::Listener watching = listener;
    watching.tick = [&](const Tick& tick) {
      listener.tick(tick);
      if (ring) ring->watch(tick);
    };
    watching.causes = [&](const recorder::CauseNews& news) {
      {
        const std::scoped_lock lock(ranking_mutex);
        ranking = news.ranking;
      }
      listener.causes(news);
    };
    recorder->run(watching, [&] {
      if (ring) ring->finish();
    });
  }

  Json json() const {
    const std::scoped_lock lock(ranking_mutex);
    return {{"id", item.id},
            {"name", item.name},
            {"date_ms", item.date_ms},
            {"target_fps", item.target_fps()},
            {"subject", charts::subject_json(recorder->subject())},
            {"metrics", Json::array_of(recorder->plan().metrics)},
            {"t", to_seconds(recorder->now())},
            {"screenshots", screenshot_period == 0 ? Json() : Json(to_seconds(screenshot_period))},
            {"flight", flight.has_value()},
            {"causes", ranking ? recorder::to_json(*ranking) : Json()}};
  }
};

Json LiveRecordings::start(const phones::AttachedPhone& phone, const LiveRequest& request) {
  const std::shared_ptr<Run> run(new Run{request.options.live.stop, request.options.live.screenshot_period});
  take_phone(phone.id, run);
  try {
    prepare(*run, phone, request);
  } catch (...) {
    free_phone(phone.id);
    throw;
  }
  run->started = true;
  Json json = run->json();
  events_.publish_worded([&] { return Json{{"type", "started"}, {"live", run->json()}}; });
  events_.publish(library_event(run->item.id));

  const std::scoped_lock lock(mutex_);
  threads_.remove_if([](const std::future<void>& thread) {
    return thread.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  });
  // The thread's future keeps its function, so the run is moved out of that.
  threads_.emplace_back(std::async(std::launch::async, [this, id = phone.id, held = run]() mutable {
    record(id, *std::exchange(held, nullptr));
  }));
  return json;
}

void LiveRecordings::take_phone(const std::string& phone, const std::shared_ptr<Run>& run) {
  const std::scoped_lock lock(mutex_);
  if (closed_) throw Refusal(Status::kConflict, say("the server is stopping"), say("Start it again."));
  if (!runs_.emplace(phone, run).second) {
    throw Refusal(Status::kConflict, say("this phone is being recorded already"),
                  say("Stop that recording first."));
  }
}

void LiveRecordings::free_phone(const std::string& phone) {
  const std::scoped_lock lock(mutex_);
  runs_.erase(phone);
}

void LiveRecordings::prepare(Run& run, const phones::AttachedPhone& phone, const LiveRequest& request) {
  if (request.flight) {
    run.flight.emplace(
        tracing::FlightPlan(tracing::Target::reach(*phone.platform, phone.id, request.options.live.app_id),
                            {.trigger_on = kFlightTrigger}));
  }
  if (request.options.live.causes) run.ranking.emplace();
  library::Library::Draft draft(library_, request.name);
  request.options.path = draft.path();
  run.recorder = std::make_unique<recorder::Recorder>(*phone.platform, phone.id, request.options);
  const RecordingInfo info = recording::Reader(draft.path()).info();
  describe(draft.item, info);
  draft.item.tags = library::tags_of(info.tags);
  draft.item.tags.insert(draft.item.tags.end(), request.labels.begin(), request.labels.end());

  if (draft.item.name.empty()) {
    draft.item.name = info.subject.app_name.empty() ? info.subject.app_id : info.subject.app_name;
  }
  run.item = library_.keep(draft);
}

void LiveRecordings::record(const std::string& phone, Run& run) {
  const std::string& id = run.item.id;
  std::optional<Error> failure;
  try {
    run.follow(publishing_listener(events_, id));
    // Works out its numbers, so that they are there when its end is told.
    library_.find(id);
  } catch (const std::exception& error) {
    failure = as_error(error);
    log_line(say("the recording {} has stopped: {}", id, failure->cause()));
  }
  free_phone(phone);
  events_.publish_worded([&] {
    return Json{{"type", "stopped"}, {"id", id}, {"error", failure ? error_json(*failure) : Json()}};
  });
  events_.publish(library_event(id));
  run.finishing.set_value();
}

Json LiveRecordings::list() const {
  const std::scoped_lock lock(mutex_);
  Json list = Json::array();
  for (const auto& [phone, run] : runs_) {
    if (run->started) list.push(run->json());
  }
  return list;
}

std::shared_ptr<LiveRecordings::Run> LiveRecordings::find(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  for (const auto& [phone, run] : runs_) {
    if (run->started && run->item.id == id) return run;
  }
  return nullptr;
}

Json LiveRecordings::mark(const std::string& id, const std::string& kind, const std::string& text) {
  const std::shared_ptr<Run> run = find(id);
  if (!run)
    throw Refusal(Status::kNotFound, say("no such recording is running"),
                  say("/api/live lists those that are."));
  const Mark mark{run->recorder->now(), kind, text};
  run->recorder->mark(kind, text);
  return charts::mark_json(mark);
}

void LiveRecordings::stop(const std::string& id) {
  const std::shared_ptr<Run> run = find(id);
  if (!run) return;
  run->stop->cancel();
  run->finished.wait();
}

void LiveRecordings::close() {
  std::unique_lock lock(mutex_);
  closed_ = true;
  for (const auto& [phone, run] : runs_) run->stop->cancel();
  const std::list<std::future<void>> threads = std::exchange(threads_, {});
  lock.unlock();
  for (const std::future<void>& thread : threads) thread.wait();
}

}  // namespace frameowl::server
