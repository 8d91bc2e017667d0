#pragma once

#include "server/http.h"

namespace frameowl::server {

// Calls the route that fits, with the pattern's names among the parameters. Throws if none does.
Response dispatch(const Routes& routes, Request request);

}  // namespace frameowl::server
