#pragma once

#include <string>

#include "output/html/excerpt.h"
#include "output/html/tables.h"

namespace frameowl::html {

// A WireTimeline.
std::string excerpt_json(const Excerpt& excerpt, Tables& tables);

}  // namespace frameowl::html
