#pragma once

#include <string>
#include <vector>

namespace frameowl::batch {

// The given files and all in the given folders, each once and sorted. Hidden files, the side files of
// recordings and the tables of a batch are left out. Throws if there is none.
std::vector<std::string> find_files(const std::vector<std::string>& paths, const std::string& output_folder);

}  // namespace frameowl::batch
