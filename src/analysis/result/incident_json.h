#pragma once

#include "analysis/result/incident.h"
#include "json/json.h"

// An incident as JSON, for `--json` and for the recording that keeps it.
namespace frameowl {

// Its cause, phase and the rest of its identity, as fields of an object.
Json culprit_fields(const Culprit& culprit);
Json incident_json(const Incident& incident);

// As Attachment::description has it. Its sentences are English, and are not read back.
std::string describe_attached(const AttachedTrace& trace);
// What cannot be read is left out, and then the trace is not complete.
AttachedTrace read_attached(std::string_view description);

}  // namespace frameowl
