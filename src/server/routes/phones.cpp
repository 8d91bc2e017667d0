#include "app/phones/phone_views.h"
#include "output/charts/metric_json.h"
#include "server/routes/groups.h"

namespace frameowl::server {
namespace {

Response list_attached(Services& services, const Request& /*request*/) {
  return Json::raw(to_json(phones::list_phones(services.options.platforms, "")));
}

Response apps(Services& services, const Request& request) {
  const bool with_system = request.flag("system").value_or(false);
  return Json::raw(
      to_json(phones::list_apps(services.options.platforms, request.text("phone"), with_system)));
}

Response doctor(Services& services, const Request& request) {
  return Json::raw(to_json(phones::diagnose(services.options.platforms, request.text("phone"), {})));
}

Response registry(const Request& request) {
  return charts::registry_json(request.choice("platform", {"ios", "android"}));
}

}  // namespace

Routes phone_routes(Services& services) {
  return {{"GET", "/api/phones", with(services, list_attached)},
          {"GET", "/api/phones/{phone}/apps", with(services, apps)},
          {"GET", "/api/doctor", with(services, doctor)},
          {"GET", "/api/metrics", registry}};
}

}  // namespace frameowl::server
