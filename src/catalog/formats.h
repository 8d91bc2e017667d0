#pragma once

#include "catalog/entry.h"

namespace frameowl::catalog {

// An entry for each value of Capture::format.
inline const Table& formats() {
  static const Table table("formats");
  return table;
}

// The words `key` of a format; empty for one that lacks them.
inline Message words_of_format(std::string_view id, std::string_view key) {
  const Entry* const format = formats().find(id);
  return format == nullptr || format->text(key).empty() ? Message() : format->words(key);
}

}  // namespace frameowl::catalog
