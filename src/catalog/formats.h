#pragma once

#include "catalog/entry.h"

namespace frameowl::catalog {

// An entry for each value of Capture::format.
inline const Table& formats() {
  static const Table table("formats");
  return table;
}

inline bool format_has(std::string_view id, std::string_view flag) {
  const Entry* const format = formats().find(id);
  return format != nullptr && format->flag(flag);
}

inline std::string_view platform_of_format(std::string_view id) {
  const Entry* const format = formats().find(id);
  return format == nullptr || format->text("platform").empty() ? "android" : format->text("platform");
}

// The words `key` of a format; empty for one that lacks them.
inline Message words_of_format(std::string_view id, std::string_view key) {
  const Entry* const format = formats().find(id);
  return format == nullptr || format->text(key).empty() ? Message() : format->words(key);
}

}  // namespace frameowl::catalog
