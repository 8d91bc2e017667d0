#pragma once

#include <memory>
#include <string>

#include "import/open_recording.h"
#include "import/symbols/symbols.h"
#include "model/run.h"
#include "os/input_file.h"

namespace frameowl {

// Whether the file is binary, or a text that open_run() reads. No report is either.
bool holds_measurements(const std::string& path);

// Reads a file of any format in the catalog, packed or not. Errors start with `name`.
Run read_any_trace(std::unique_ptr<ByteSource> source, const std::string& name, unsigned threads);

// Several files of Instruments as one run.
Run open_exports(const std::vector<std::string>& paths, unsigned threads);

struct OpenOptions {
  Progress progress;
  Build build = Build::kUnderTest;
  // Lets the reader leave out what only a query can show: the CPUs' idle states, a tenth of a trace.
  bool only_to_analyze = false;
};

// As read_any_trace() for the file, .trace folder or folder of exports at `path`, or standard input for "-".
Run open_run(const std::string& path, unsigned threads, const OpenOptions& options = {});

}  // namespace frameowl
