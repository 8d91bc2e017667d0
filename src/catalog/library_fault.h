#pragma once

#include <string_view>

#include "catalog/entry.h"

namespace frameowl::catalog {

// Libraries explain a failure only in English, so in Chinese it is told by its kind, of data/libraries.txt.
inline Message library_fault(std::string_view library, std::string_view explanation) {
  static const Table libraries("libraries");
  return Message::from_patterns("{}", libraries.at(library).text("chinese"), {Message(explanation)});
}

}  // namespace frameowl::catalog
