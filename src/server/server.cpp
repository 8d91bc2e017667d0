#include "server/server.h"

#include "server/failure_page.h"
#include "server/guard.h"
#include "server/listener.h"
#include "server/phone_watch.h"
#include "server/router.h"
#include "server/routes/groups.h"

namespace frameowl::server {

void serve(Options options, const std::function<void(const std::string&)>& ready) {
  Listener listener(options.port);
  const Guard guard(listener.port());
  Services services{std::move(options)};
  std::string view;
  for (const std::string& file : services.options.files) {
    const library::Item item = services.library.add_file(file);
    if (view.empty()) view = "#/library/" + item.id;
  }

  const Routes routes = all_routes(services);
  const auto handle = [&](const Request& request) {
    std::optional<catalog::WritingIn> writing;
    try {
      writing.emplace(request.language());
      guard.check(request);
      Response response = dispatch(routes, request);
      if (request.path.empty()) response.headers["Set-Cookie"] = guard.cookie();
      return response;
    } catch (const std::exception& error) {
      return wants_a_page(request) ? failure_page(error) : error_response(error);
    }
  };
  ready(guard.url() + view);
  const PhoneWatch watch(services.options.platforms, services.events);
  listener.run(handle, services.options.stop, [&] {
    services.jobs.close();
    services.live.close();
    services.events.close();
  });
}

}  // namespace frameowl::server
