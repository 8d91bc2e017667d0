#pragma once

#include "json/json.h"

namespace frameowl::html {

// The words that a page shows for the ids in its data.
Json catalog_json();

}  // namespace frameowl::html
