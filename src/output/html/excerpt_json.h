#pragma once

#include "output/html/excerpt.h"
#include "output/html/tables.h"

namespace frameowl::html {

// The Timeline of docs/schemas/trace.yaml.
Json excerpt_json(const Excerpt& excerpt, Tables& tables);

}  // namespace frameowl::html
