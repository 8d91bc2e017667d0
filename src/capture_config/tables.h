#pragma once

namespace frameowl::config {

// The files of data/, whose README describes them.
extern const char kFieldTable[];
extern const char kEnumTable[];
extern const char kFtraceEventTable[];

}  // namespace frameowl::config
