#include "output/html/report_page.h"
#include "server/openapi.h"
#include "server/routes/groups.h"

namespace frameowl::server {
namespace {

Response page(const Request& /*request*/) {
  return {"text/html; charset=utf-8", std::string(html::kWorkbenchPage)};
}

Response openapi(const Request& /*request*/) { return {"application/yaml", kOpenApi}; }

Response status(Services& services, const Request& /*request*/) {
  return Json{{"version", FRAMEOWL_VERSION},
              {"demo", services.options.demo},
              {"library", services.library.folder().string()},
              {"upload_limit", services.options.upload_limit},
              {"notes", Json::array_of(services.options.notes)}};
}

Response events(Services& services, const Request& request) {
  if (request.header("upgrade").empty()) {
    throw Error(Error::Kind::kUsage, "this route is a WebSocket", "Connect to it with ws://.");
  }
  Response response = Json();
  response.subscribe = [&services](Send send) {
    return services.events.subscribe(std::move(send),
                                     [&] { return Json{{"type", "hello"}, {"live", services.live.list()}}; });
  };
  return response;
}

}  // namespace

Routes site_routes(Services& services) {
  return {{"GET", "/", page},
          {"GET", "/api/openapi.yaml", openapi},
          {"GET", "/api/status", with(services, status)},
          {"GET", "/api/events", with(services, events)}};
}

}  // namespace frameowl::server
