#pragma once

#include <string>

#include "base/byte_source.h"
#include "base/naming_errors.h"
#include "base/utf8_source.h"

namespace frameowl {

enum class FileContent { kBytes, kText };

// Text comes as UTF-8. Refuses more than `limit` bytes. Errors begin with the path.
inline std::string read_whole_file(const std::string& path, std::size_t limit,
                                   FileContent content = FileContent::kBytes) {
  return naming_errors(path, [&] {
    return (content == FileContent::kText ? as_utf8(open_file(path)) : open_file(path))->read_all(limit);
  });
}

}  // namespace frameowl
