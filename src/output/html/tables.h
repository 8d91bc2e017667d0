#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "json/json.h"
#include "model/run.h"
#include "output/html/strangers.h"

namespace frameowl::html {

Json thread_json(const Run& run, ThreadId id);

// What a report's data says once and then refers to: texts, threads, and the start of time.
class Tables {
 public:
  explicit Tables(const Run& run) : run_(run) {}

  const Run& run() const { return run_; }

  // Microseconds since the trace began. The trace's own times can be too large for a JavaScript number.
  std::int64_t offset(Nanos time) const { return (time - run_.span.start) / kMicrosecond; }

  StringId text(std::string_view text);
  // -1 for kNone.
  std::int64_t thread(ThreadId thread);

  std::size_t text_bytes() const { return text_bytes_; }
  // Adds the fields "threads" and "texts", with all that has been asked for so far.
  void add_to(Json& object, const Strangers& strangers = {}) const;

 private:
  const Run& run_;
  StringPool texts_;
  std::size_t text_bytes_ = 0;
  std::vector<ThreadId> threads_;
  std::unordered_map<ThreadId, std::int64_t> thread_index_;
};

}  // namespace frameowl::html
