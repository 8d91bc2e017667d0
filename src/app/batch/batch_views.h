#pragma once

#include <string>

#include "app/batch/results.h"

namespace frameowl::batch {

// runs.csv, incidents.csv and culprits.csv.
void write_tables(const std::string& folder, const Summary& summary, const Rows& rows);

std::string to_text(const Summary& summary, const std::string& folder, bool colour);
std::string to_json(const Summary& summary);

}  // namespace frameowl::batch
