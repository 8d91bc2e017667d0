#include "analysis/recording/attachments.h"
#include "analysis/recording/range_summary.h"
#include "analysis/result/incident_json.h"
#include "base/parallel.h"
#include "output/analysis/json_parts.h"
#include "output/charts/frame_chart.h"
#include "output/charts/recording_json.h"
#include "output/charts/series_chart.h"
#include "recording/reader.h"
#include "server/routes/groups.h"

namespace frameowl::server {
namespace {

using View = Json (*)(const Run&, const Request&);

Interval range_of(const Run& run, const Request& request) {
  return request.range(charts::span_of(run), kSecond);
}

Json overview(const Run& run, const Request& request) {
  return charts::recording_json(run, request.text("id"));
}

Json series(const Run& run, const Request& request) {
  return charts::series_json(run, range_of(run, request), request.width("buckets"), request.list("metrics"));
}

Json frames(const Run& run, const Request& request) {
  return charts::frames_json(run, range_of(run, request), request.width("buckets"));
}

Json statistics(const Run& run, const Request& request) {
  return charts::statistics_json(summarize_range(run, range_of(run, request), core_count()));
}

Json incidents_in_range(const Run& run, const Request& request) {
  return {{"incidents", Json::array_of(incidents_of(run, {}, range_of(run, request)), incident_json)}};
}

Response summary(Services& services, const Request& request) {
  require_recording(services.items.item(request.text("id")));
  const std::shared_ptr<const OpenItem> item = services.items.open(request.text("id"));
  return result_json::whole_json(item->run(), item->analysis(), item->name());
}

Response receipts(Services& services, const Request& request) {
  const library::Item item = services.items.item(request.text("id"));
  require_recording(item);
  request.required("t");
  const Nanos time = *request.time("t", kSecond);
  const Nanos nearest = std::max(kTickPeriod, (time + kTickPeriod / 2) / kTickPeriod * kTickPeriod);
  std::optional<Json> found;
  recording::Reader(services.library.path_of(item))
      .for_each_tick(
          [&](const Tick& tick) {
            if (!tick.samples.empty()) found = charts::receipts_json(tick);
          },
          {nearest - kTickPeriod, nearest + 1});
  if (!found)
    throw Refusal(Status::kNotFound, say("the recording has no tick there"), say("Give a time inside it."));
  return *found;
}

}  // namespace

Routes recording_routes(Services& services) {
  const auto shown = [&services](View view) {
    return [&services, view](const Request& request) -> Response {
      Json answer;
      services.items.look_at_recording(request.text("id"),
                                       [&](const Run& run) { answer = view(run, request); });
      return answer;
    };
  };
  return {{"GET", "/api/library/{id}/recording", shown(overview)},
          {"GET", "/api/library/{id}/series", shown(series)},
          {"GET", "/api/library/{id}/frames", shown(frames)},
          {"GET", "/api/library/{id}/statistics", shown(statistics)},
          {"GET", "/api/library/{id}/incidents", shown(incidents_in_range)},
          {"GET", "/api/library/{id}/summary", with(services, summary)},
          {"GET", "/api/library/{id}/receipts", with(services, receipts)}};
}

}  // namespace frameowl::server
