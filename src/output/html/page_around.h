#pragma once

#include <functional>
#include <string>

#include "json/json.h"
#include "output/html/strangers.h"

namespace frameowl::html {

// The offline page with the data that `page` makes, a ReportPage of docs/schemas/reports.yaml. Its messages
// are kept in both languages, and it opens in the reader's.
std::string page_around(const std::function<Json()>& page, const Strangers& strangers = {});

}  // namespace frameowl::html
