#include <algorithm>
#include <limits>

#include "output/html/browse.h"
#include "output/html/report.h"
#include "server/routes/groups.h"

namespace frameowl::server {
namespace {

using TraceRoute = Json (*)(const OpenItem&, const Request&);

constexpr std::size_t kThreadsOfProcess = 12;
constexpr std::size_t kMostThreads = 64;
constexpr std::int64_t kUsualMatches = 200;
constexpr std::int64_t kMostMatches = 2000;

std::optional<std::int64_t> pid_of(const Request& request) {
  return request.integer("pid", 0, std::numeric_limits<std::int64_t>::max());
}

Json analysis(const OpenItem& item, const Request& request) {
  const Run& run = item.run();
  if (run.capture.live)
    throw Error(Error::Kind::kUsage, say("{} is a recording", item.name()), say("Ask for its summary."));
  html::ReportOptions report{item.name()};
  if (!request.flag("timelines").value_or(true)) report.timeline_bytes = 0;
  const std::optional<Analysis> part = item.analysis_of(
      request.text("app"), request.time("from", kMicrosecond), request.time("to", kMicrosecond));
  return html::trace_result(run, part ? *part : item.analysis(), report);
}

Json threads(const OpenItem& item, const Request& /*request*/) { return html::threads_json(item.run()); }

std::vector<ThreadId> chosen_threads(const Run& run, const Request& request) {
  const std::optional<std::int64_t> pid = pid_of(request);
  std::vector<ThreadId> ids =
      pid ? html::leading_threads(run, *pid, kThreadsOfProcess) : std::vector<ThreadId>();
  const std::vector<std::string> named = request.list("threads");
  if (named.size() > kMostThreads) {
    throw Error(Error::Kind::kUsage, say("threads has more than {} ids", kMostThreads),
                say("Ask for fewer."));
  }
  for (const std::string& digits : named) {
    const auto id = static_cast<ThreadId>(whole_number("threads", digits, 0, std::ssize(run.threads) - 1));
    if (std::ranges::count(ids, id) == 0) ids.push_back(id);
  }
  return ids;
}

Json timeline(const OpenItem& item, const Request& request) {
  const Run& run = item.run();
  return html::timeline_json(run, request.range(run.span, kMicrosecond), chosen_threads(run, request),
                             request.width("pixels"));
}

Json search(const OpenItem& item, const Request& request) {
  const Run& run = item.run();
  const std::int64_t limit = request.integer("limit", 0, kMostMatches).value_or(kUsualMatches);
  return html::search_json(run, {.text = request.required("q"),
                                 .pid = pid_of(request),
                                 .from = run.span.start + request.time("from", kMicrosecond).value_or(0),
                                 .longest_first = request.choice("order", {"time", "longest"}) == "longest",
                                 .limit = static_cast<std::size_t>(limit)});
}

}  // namespace

Routes trace_routes(Services& services) {
  const auto shown = [&services](TraceRoute view) {
    return [&services, view](const Request& request) -> Response {
      return view(*services.items.open(request.text("id")), request);
    };
  };
  return {{"GET", "/api/library/{id}/analysis", shown(analysis)},
          {"GET", "/api/library/{id}/threads", shown(threads)},
          {"GET", "/api/library/{id}/timeline", shown(timeline)},
          {"GET", "/api/library/{id}/search", shown(search)}};
}

}  // namespace frameowl::server
