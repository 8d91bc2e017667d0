#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/capture.h"

// What a trace says of the run that it was recorded in.
namespace frameowl::perfetto {

struct RunNotes {
  std::map<std::string, std::string> tags;
  std::vector<std::string> failures;
  std::optional<std::string> interruption;
  std::map<std::string, std::string> conditions;
  // From the request to the first frame, as Android timed it.
  std::optional<Nanos> launch_time;
};

// A packet to append to a trace, or nothing if there is nothing to say. It holds TraceAttributes, which
// Perfetto's own viewer shows in its overview.
std::string encode_run_notes(const RunNotes& notes);
void read_run_notes(std::string_view attributes, Capture& capture);

struct Trigger {
  std::string name;
  // On the boot clock.
  Nanos time = 0;
};

// The triggers that a trace was saved for, oldest first. Those in compressed or damaged packets are not
// found.
std::vector<Trigger> find_triggers(std::string_view trace);

}  // namespace frameowl::perfetto
