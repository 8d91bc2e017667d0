#pragma once

#include <cstddef>
#include <string>
#include <unordered_map>

#include "analysis/result/analysis.h"
#include "output/html/tables.h"

namespace frameowl::html {

struct Timelines {
  Json json = Json::array();
  // An incident that is not here was left out.
  std::unordered_map<const Incident*, std::size_t> index;
};

// Timelines for as many incidents as fit in about `bytes`, the most telling first and in most detail.
Timelines write_timelines(const Analysis& analysis, std::size_t bytes, Tables& tables);

}  // namespace frameowl::html
