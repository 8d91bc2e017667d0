#include "app/record/recorder.h"
#include "server/body.h"
#include "server/routes/groups.h"

namespace frameowl::server {
namespace {

constexpr std::size_t kMostMetrics = 1000;
constexpr std::size_t kMostRunTags = 50;
constexpr double kLongestRecordingSeconds = 14 * 24 * 3600;

Response list_live(Services& services, const Request& /*request*/) {
  return Json{{"live", services.live.list()}};
}

Response start(Services& services, const Request& request) {
  const Body body(request, {"phone", "app", "name", "metrics", "duration", "launch", "log", "screenshots",
                            "flight", "causes", "tags", "labels"});
  recorder::Options options;
  LiveRequest wanted{body.text("name").value_or(""), body.flag("flight"), options};
  wanted.labels = body.texts("labels", kMostRunTags).value_or(wanted.labels);

  options.metrics = body.texts("metrics", kMostMetrics).value_or(options.metrics);
  options.duration = body.seconds("duration", 1, kLongestRecordingSeconds);
  options.tags = body.named_texts("tags", kMostRunTags);
  options.live.app_id = body.required_text("app");
  options.live.causes = body.flag("causes");
  options.live.launch = body.flag("launch");
  options.live.log = body.flag("log");
  options.live.screenshot_period = body.seconds("screenshots", 0.5, kLongestRecordingSeconds).value_or(0);
  const phones::AttachedPhone phone =
      phones::choose_phone(services.options.platforms, body.text("phone").value_or(""), R"("phone")");
  return {services.live.start(phone, wanted), Status::kCreated};
}

Response mark(Services& services, const Request& request) {
  const Body body(request, {"kind", "text"});
  const Mark given{0, body.text("kind").value_or(Mark::kScene), body.required_text("text")};
  if (!given.by_user()) throw bad_request(say("kind must be scene or marker"));
  return {services.live.mark(request.text("id"), given.kind, given.text), Status::kCreated};
}

// One that has ended by itself a moment ago is no error.
Response stop(Services& services, const Request& request) {
  services.live.stop(request.text("id"));
  const library::Item item = services.items.item(request.text("id"));
  if (item.is_running()) {
    throw Refusal(Status::kConflict, say("another Frameowl is making this recording"), say("Stop it there."));
  }
  return item_json(item);
}

}  // namespace

Routes live_routes(Services& services) {
  return {{"GET", "/api/live", with(services, list_live)},
          {"POST", "/api/live", with(services, start)},
          {"POST", "/api/live/{id}/marks", with(services, mark)},
          {"POST", "/api/live/{id}/stop", with(services, stop)}};
}

}  // namespace frameowl::server
