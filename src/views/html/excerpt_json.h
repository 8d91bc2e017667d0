#pragma once

#include <string>

#include "views/html/excerpt.h"
#include "views/html/tables.h"

namespace frameowl::html {

// A WireTimeline.
std::string excerpt_json(const Excerpt& excerpt, Tables& tables);

}  // namespace frameowl::html
