#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "catalog/entry.h"

namespace frameowl::query {

// A table or a view, as a user is told of it.
struct TableInfo {
  std::string_view name;
  const catalog::Entry* entry = nullptr;
  std::vector<std::string_view> columns;

  Message about() const { return entry->words("about"); }
  // The SELECT of a view; empty for a table.
  std::string_view view() const { return entry->text("view"); }
};

std::span<const TableInfo> schema();

// Questions to start from: each has a `title` and `sql`.
std::span<const catalog::Entry> examples();

}  // namespace frameowl::query
