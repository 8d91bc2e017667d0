#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "model/live/recording.h"

namespace frameowl::recording {

// One field of a RecordingInfo, as each format stores it.
struct Fact {
  std::string section;
  std::string name;
  std::variant<std::int64_t, std::string> value;
};

std::vector<Fact> facts_of(const RecordingInfo& info);
// Facts that it does not know are passed over.
RecordingInfo info_of(const std::vector<Fact>& facts);

}  // namespace frameowl::recording
