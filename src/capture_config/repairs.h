#pragma once

#include "capture_config/document.h"
#include "capture_config/report.h"
#include "capture_config/suggest.h"

namespace frameowl::config {

// Takes the node out, with its line if nothing else is on it. Comments inside it stay.
Edit removal(const Node& node, const Document& document, const Report& report);

// Replaces the node by ftrace `settings`: in the config's ftrace_config, or as a new data source in
// place of a top-level node where there is none. Empty where that leaves a choice.
Repair move_to_ftrace(const Node& node, const std::vector<std::string>& settings, const Document& document,
                      const Report& report);

// Puts a certain suggestion in place of a string value.
Repair respell(const Node& node, const Suggestion& suggestion);

// Makes each repair that does not overlap an earlier one.
std::string apply_repairs(std::string_view text, const std::vector<Problem>& problems);

}  // namespace frameowl::config
