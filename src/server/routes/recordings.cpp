#include "analysis/recording/range_summary.h"
#include "base/parallel.h"
#include "recording/reader.h"
#include "server/routes/groups.h"
#include "views/charts/frame_chart.h"
#include "views/charts/recording_json.h"
#include "views/charts/series_chart.h"

namespace frameowl::server {
namespace {

using View = Json (*)(const OpenItem&, const Request&);

Interval range_of(const OpenItem& item, const Request& request) {
  return request.range(charts::span_of(item.recording()), kSecond);
}

Json overview(const OpenItem& item, const Request& request) {
  return charts::recording_json(item.recording(), request.text("id"));
}

Json series(const OpenItem& item, const Request& request) {
  return charts::series_json(item.recording(), range_of(item, request), request.width("buckets"),
                             request.list("metrics"));
}

Json frames(const OpenItem& item, const Request& request) {
  return charts::frames_json(item.recording(), range_of(item, request), request.width("buckets"));
}

Json statistics(const OpenItem& item, const Request& request) {
  return charts::statistics_json(summarize_range(item.recording(), range_of(item, request), core_count()));
}

Json summary(const OpenItem& item, const Request& /*request*/) {
  return charts::summary_json(item.analysis());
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
  if (!found) throw Refusal(Status::kNotFound, "the recording has no tick there", "Give a time inside it.");
  return *found;
}

}  // namespace

Routes recording_routes(Services& services) {
  const auto shown = [&services](View view) {
    return [&services, view](const Request& request) -> Response {
      require_recording(services.items.item(request.text("id")));
      return view(*services.items.open(request.text("id")), request);
    };
  };
  return {{"GET", "/api/library/{id}/recording", shown(overview)},
          {"GET", "/api/library/{id}/series", shown(series)},
          {"GET", "/api/library/{id}/frames", shown(frames)},
          {"GET", "/api/library/{id}/statistics", shown(statistics)},
          {"GET", "/api/library/{id}/summary", shown(summary)},
          {"GET", "/api/library/{id}/receipts", with(services, receipts)}};
}

}  // namespace frameowl::server
