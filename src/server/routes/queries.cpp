#include "app/library/named_texts.h"
#include "app/query/answer.h"
#include "base/clock.h"
#include "base/parallel.h"
#include "server/body.h"
#include "server/routes/groups.h"

namespace frameowl::server {
namespace {

constexpr std::size_t kLongestSql = 64 << 10;

Response ask(Services& services, const Request& request) {
  constexpr Nanos kLongestWait = 30 * kSecond;
  const Body body(request, {"sql", "job"});
  const std::string sql = body.required_text("sql", kLongestSql);
  const Jobs::Job job(services.jobs, body.text("job").value_or(""), "query");
  const std::shared_ptr<const OpenItem> item = services.items.open(request.text("id"));
  const Run& run = item->run();
  // The kept analysis of a recording leaves out its frames.
  query::Database database({{item->name(), &run, run.threads.empty() ? nullptr : &item->analysis()}},
                           core_count());
  const Nanos end = steady_now() + kLongestWait;
  const query::Answer answer(
      database, sql, {.json = true, .most_rows = 1000, .most_json_bytes = 8 << 20, .for_browser = true},
      [&] { return steady_now() > end || job.stop()->cancelled(); });
  return answer.json()
      .set("start_ns", std::to_string(run.span.start))
      .set("has_timeline", !run.threads.empty() || !run.series.empty());
}

}  // namespace

Routes query_routes(Services& services) {
  const auto saved = std::make_shared<library::NamedTexts>(services.options.home, "queries");
  const auto list = [saved](const Request& /*request*/) -> Response {
    const auto named = [](const auto& query) { return Json{{"name", query.first}, {"sql", query.second}}; };
    return query::schema_json().set("saved", Json::array_of(saved->all(), named));
  };
  const auto save = [saved, list](const Request& request) -> Response {
    const Body body(request, {"name", "sql"});
    saved->save(body.required_text("name"), body.text("sql", kLongestSql).value_or(""));
    return list(request);
  };
  return {{"POST", "/api/library/{id}/query", with(services, ask)},
          {"GET", "/api/queries", list},
          {"POST", "/api/queries", save}};
}

}  // namespace frameowl::server
