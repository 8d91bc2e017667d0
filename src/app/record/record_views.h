#pragma once

#include <optional>
#include <span>
#include <string>

#include "app/record/results.h"

namespace frameowl::recorder {

// Who is being recorded, and what will be missing.
std::string start_text(const Subject& subject, const std::string& path, std::optional<Nanos> duration);

std::string to_text(const RecordedRun& run);
std::string to_json(std::span<const RecordedRun> runs);
std::string to_text(const Replay& replay);
std::string to_json(const Replay& replay);

}  // namespace frameowl::recorder
