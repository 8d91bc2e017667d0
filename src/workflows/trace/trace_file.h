#pragma once

#include <string>

#include "base/output_file.h"

namespace frameowl::tracing {

// A trace that takes its name only once it is whole, so that a failed run costs no earlier file. It is opened
// at once, so that a folder which cannot be written is found before the recording.
class TraceFile {
 public:
  explicit TraceFile(std::string path);
  ~TraceFile();

  void write(std::string_view bytes) { draft_.write(bytes); }
  void keep();

 private:
  std::string path_;
  std::string draft_path_;
  OutputFile draft_;
};

// The path itself for 1; then run-2.trace, run-3.trace and so on.
std::string numbered_path(const std::string& path, int number);

}  // namespace frameowl::tracing
