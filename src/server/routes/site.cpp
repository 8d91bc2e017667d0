#include <boost/algorithm/string/replace.hpp>

#include "output/compare/number_views.h"
#include "output/html/catalog_json.h"
#include "output/html/report_page.h"
#include "server/body.h"
#include "server/openapi.h"
#include "server/routes/groups.h"

namespace frameowl::server {
namespace {

Json settings_json(const Services& services) {
  Json settings = Json::object();
  for (const auto& [name, value] : services.settings.all()) settings.set(name, value);
  return {{"settings", settings}};
}

// It comes with the settings, since it needs its language before it can ask for anything.
Response page(Services& services, const Request& /*request*/) {
  std::string settings;
  try {
    settings = boost::algorithm::replace_all_copy(settings_json(services).text(), "<", "\\u003c");
  } catch (const Error& error) {
    log_line(say("the settings were not used: {}", error.cause()));
  }
  std::string text(html::kWorkbenchPage);
  text.insert(text.find("</head>"),
              R"(<script type="application/json" id="settings">)" + settings + "</script>");
  return {"text/html; charset=utf-8", std::move(text)};
}

Response all_settings(Services& services, const Request& /*request*/) { return settings_json(services); }

Response set_setting(Services& services, const Request& request) {
  constexpr std::size_t kLongestSetting = 1 << 20;
  const Body body(request, {"name", "value"});
  services.settings.save(body.required_text("name"), body.text("value", kLongestSetting).value_or(""));
  return settings_json(services);
}

Response list_jobs(Services& services, const Request& /*request*/) { return services.jobs.list(); }

Response stop_job(Services& services, const Request& request) {
  services.jobs.stop(request.text("job"));
  return services.jobs.list();
}

// Those of runs; the registry has the live metrics.
Response list_numbers(const Request& /*request*/) {
  std::vector<catalog::Number> all;
  for (const std::string& id : compare::known_numbers()) {
    if (catalog::Number number = catalog::number_of(id); !number.is_recorded)
      all.push_back(std::move(number));
  }
  for (catalog::Number& number : catalog::numbers()) {
    if (number.entry->text("of") == "any") all.push_back(std::move(number));
  }
  return compare::to_json(all);
}

Response api_file(const std::string& path) {
  for (const EmbeddedFile& file : api_files()) {
    if (file.path.ends_with("/docs/" + path)) return {"application/yaml", std::string(file.text)};
  }
  throw Refusal(Status::kNotFound, say("there is no such route"), say("See /api/openapi.yaml."));
}

Response openapi(const Request& /*request*/) { return api_file("openapi.yaml"); }
Response schemas(const Request& request) { return api_file("schemas/" + request.text("file")); }
Response words(const Request& /*request*/) { return html::catalog_json(); }

Response status(Services& services, const Request& /*request*/) {
  return Json{{"version", FRAMEOWL_VERSION},
              {"demo", services.options.demo},
              {"library", services.library.folder().string()},
              {"upload_limit", services.options.upload_limit},
              {"notes", Json::array_of(services.options.notes)}};
}

Response events(Services& services, const Request& request) {
  if (request.header("upgrade").empty()) {
    throw Error(Error::Kind::kUsage, say("this route is a WebSocket"), say("Connect to it with ws://."));
  }
  Response response = Json();
  response.subscribe = [&services, language = request.language()](Send send) {
    const catalog::WritingIn writing(language);
    return services.events.subscribe(std::move(send),
                                     [&] { return Json{{"type", "hello"}, {"live", services.live.list()}}; });
  };
  return response;
}

}  // namespace

Routes site_routes(Services& services) {
  return {{"GET", "/", with(services, page)},
          {"GET", "/api/settings", with(services, all_settings)},
          {"POST", "/api/settings", with(services, set_setting)},
          {"GET", "/api/jobs", with(services, list_jobs)},
          {"POST", "/api/jobs/{job}/stop", with(services, stop_job)},
          {"GET", "/api/numbers", list_numbers},
          {"GET", "/api/openapi.yaml", openapi},
          {"GET", "/api/schemas/{file}", schemas},
          {"GET", "/api/catalog", words},
          {"GET", "/api/status", with(services, status)},
          {"GET", "/api/events", with(services, events)}};
}

}  // namespace frameowl::server
