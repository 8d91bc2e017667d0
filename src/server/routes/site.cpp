#include "output/html/catalog_json.h"
#include "output/html/report_page.h"
#include "server/openapi.h"
#include "server/routes/groups.h"

namespace frameowl::server {
namespace {

Response page(const Request& /*request*/) {
  return {"text/html; charset=utf-8", std::string(html::kWorkbenchPage)};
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
  return {{"GET", "/", page},
          {"GET", "/api/openapi.yaml", openapi},
          {"GET", "/api/schemas/{file}", schemas},
          {"GET", "/api/catalog", words},
          {"GET", "/api/status", with(services, status)},
          {"GET", "/api/events", with(services, events)}};
}

}  // namespace frameowl::server
