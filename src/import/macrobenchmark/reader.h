#pragma once

#include <cstddef>
#include <string_view>

#include "base/byte_source.h"
#include "model/run.h"

// PACKAGE-benchmarkData.json, which Jetpack's Macrobenchmark writes. The text must be UTF-8.
namespace frameowl::macrobenchmark {

bool looks_like_results(std::string_view head);

// A process for each benchmark, named by its class and test, with a tally for each metric and iteration.
Run read_trace(ByteSource& source);

}  // namespace frameowl::macrobenchmark
