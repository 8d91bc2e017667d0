#pragma once

#include "server/http.h"
#include "server/services.h"

namespace frameowl::server {

// Each is one file in this folder, and has its routes in docs/openapi.yaml.
Routes site_routes(Services& services);
Routes phone_routes(Services& services);
Routes live_routes(Services& services);
Routes library_routes(Services& services);
Routes download_routes(Services& services);
Routes recording_routes(Services& services);
Routes trace_routes(Services& services);
Routes query_routes(Services& services);
Routes config_routes(Services& services);
Routes capture_routes(Services& services);
Routes compare_routes(Services& services);
Routes lab_routes(Services& services);

inline Routes all_routes(Services& services) {
  constexpr Routes (*kGroups[])(Services&) = {
      site_routes,       //
      phone_routes,      //
      live_routes,       //
      library_routes,    //
      download_routes,   //
      recording_routes,  //
      trace_routes,      //
      query_routes,      //
      config_routes,     //
      capture_routes,    //
      compare_routes,    //
      lab_routes,        //
  };
  Routes all;
  for (const auto group : kGroups) {
    for (Route& route : group(services)) all.push_back(std::move(route));
  }
  return all;
}

// Makes a function a route's handler.
inline Handler with(Services& services, Response (*handle)(Services&, const Request&)) {
  return [&services, handle](const Request& request) { return handle(services, request); };
}

}  // namespace frameowl::server
