#pragma once

#include <string>

#include "base/clock.h"
#include "model/run.h"

namespace frameowl {

// Whether the path is a .trace folder, as Instruments saves it.
bool is_instruments_trace(const std::string& path);

// Exports the last run's tables with `xcrun xctrace`, and reads them. Errors lack the path.
Run open_instruments_trace(const std::string& path, const Clock& clock = steady_now);
// The same export as XML, which is read as any other is. Of any other folder, the exports in it.
std::string export_instruments_trace(const std::string& path);

}  // namespace frameowl
