#pragma once

#include <string>

#include "analysis/result/recording_summary.h"
#include "json/json.h"
#include "model/run.h"

// A recording in docs/schemas/recording.yaml, which the tester's report shares with the API.
namespace frameowl::charts {

// Between a recording's id and the number of a trace inside it.
constexpr char kAttachmentSeparator = '~';

// From its start to the last thing in it.
Interval span_of(const Run& run);

Json subject_json(const Subject& subject);
Json mark_json(const Mark& mark);
// `id` is the recording's in the library, and empty outside it.
Json attachment_json(const Attachment& attachment, const std::string& id);
Json recording_json(const Run& run, const std::string& id);
Json receipts_json(const Tick& tick);
Json statistics_json(const RangeSummary& range);

// That of a screenshot, by its first bytes; empty for what is no image.
std::string image_type(std::string_view bytes);

}  // namespace frameowl::charts
