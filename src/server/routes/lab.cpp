#include "app/lab/lab_views.h"
#include "app/lab/ledger.h"
#include "server/routes/groups.h"

namespace frameowl::server {
namespace {

Response ledger(Services& services, const Request& /*request*/) {
  return Json::raw(to_json(lab::read_ledger(lab::lab_folder_in(services.options.home))));
}

}  // namespace

Routes lab_routes(Services& services) { return {{"GET", "/api/lab", with(services, ledger)}}; }

}  // namespace frameowl::server
