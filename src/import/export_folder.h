#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/byte_source.h"

// Several files of `xctrace export` as one run.
namespace frameowl {

// Whether it holds two or more .xml files, and they are exports of different tables, as those of one run are.
bool is_export_folder(const std::string& path);

// The .xml files in a folder. Throws if it has none.
std::vector<std::string> exports_in(const std::string& folder);

// Their text, one after the other and with the table of contents first. Throws unless they can be of one run.
std::unique_ptr<ByteSource> join_exports(const std::vector<std::string>& files);

}  // namespace frameowl
