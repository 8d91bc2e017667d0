#pragma once

#include "capture_config/document.h"
#include "capture_config/report.h"
#include "capture_config/schema.h"

namespace frameowl::config {

// Checks each name and value against the schema. Leaves in the document what the author evidently
// meant, so that one slip is one problem.
void check_schema(Document& document, Report& report);

// The same for the value of a field that is not a message.
void check_value(Node& node, const Field& field, Report& report);

}  // namespace frameowl::config
