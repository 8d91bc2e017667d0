#pragma once

#include "capture_config/document.h"
#include "capture_config/report.h"

// What a config that parses can still get wrong. Each of these has its file, rules_NAME.cpp.
namespace frameowl::config {

// Corrects evident slips in the document's source names, so it runs first.
void check_sources(Document& document, Report& report);
void check_ftrace(const Document& document, Report& report);
void check_buffers(const Document& document, Report& report);
void check_triggers(const Document& document, Report& report);

}  // namespace frameowl::config
