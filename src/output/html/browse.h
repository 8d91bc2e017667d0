#pragma once

#include <optional>
#include <string>
#include <vector>

#include "json/json.h"
#include "model/run.h"

// Any part of a trace, for the workbench's timeline. docs/openapi.yaml has the shapes.
namespace frameowl::html {

Json threads_json(const Run& trace);

// The main thread, RenderThread and then the busiest others of the process.
std::vector<ThreadId> leading_threads(const Run& trace, std::int64_t pid, std::size_t most);

Json timeline_json(const Run& trace, Interval window, const std::vector<ThreadId>& threads,
                   std::size_t pixels);

struct SliceSearch {
  std::string text;
  std::optional<std::int64_t> pid;
  // Slices that start earlier are counted, but not listed.
  Nanos from = 0;
  bool longest_first = false;
  std::size_t limit = 0;
};

Json search_json(const Run& trace, const SliceSearch& search);

}  // namespace frameowl::html
