#pragma once

#include "server/http.h"

namespace frameowl::server {

// Whether a person has opened the address in a browser.
bool wants_a_page(const Request& request);
// Says what to do, in both languages.
Response failure_page(const std::exception& error);

}  // namespace frameowl::server
