#pragma once

#include <memory>
#include <string>

#include "base/byte_source.h"
#include "model/trace.h"

namespace frameowl {

// Reads a trace of any supported kind, packed or not. Errors start with `name`.
Trace read_any_trace(std::unique_ptr<ByteSource> source, const std::string& name, unsigned threads);

// The same for the file at `path`, or standard input for "-".
Trace open_trace(const std::string& path, unsigned threads, Progress progress = {});

}  // namespace frameowl
