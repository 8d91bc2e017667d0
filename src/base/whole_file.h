#pragma once

#include <string>

#include "base/byte_source.h"
#include "base/error.h"

namespace frameowl {

// Refuses more than `limit` bytes. Errors begin with the path.
inline std::string read_whole_file(const std::string& path, std::size_t limit) {
  try {
    return open_file(path)->read_all(limit);
  } catch (const Error& error) {
    throw Error(error.kind(), path + " " + error.what(), error.next_step());
  }
}

}  // namespace frameowl
