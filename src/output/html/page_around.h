#pragma once

#include <string>
#include <string_view>

namespace frameowl::html {

// The offline page with that JSON in it. web/src/report/main.tsx tells its kinds apart.
std::string page_around(std::string_view data);

}  // namespace frameowl::html
