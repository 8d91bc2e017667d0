#pragma once

#include <string>
#include <vector>

#include "json/json.h"
#include "model/run.h"

namespace frameowl::charts {

// {key, metric, instance}.
Json key_json(const SeriesKey& key);

// SeriesRange, as docs/openapi.yaml has it: at most `buckets` runs of ticks, with every extreme and every
// gap. No `metrics` means all of them.
Json series_json(const Run& run, Interval range, std::size_t buckets,
                 const std::vector<std::string>& metrics = {});

}  // namespace frameowl::charts
