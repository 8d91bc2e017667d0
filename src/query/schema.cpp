#include "query/schema.h"

#include <algorithm>

#include "base/text.h"
#include "query/table.h"

namespace frameowl::query {
namespace {

// Each of a view's columns ends with its name.
std::vector<std::string_view> columns_of_view(std::string_view select) {
  std::vector<std::string_view> names;
  for (const std::string_view column : split(select.substr(0, select.find(" FROM ")), ","))
    names.push_back(column.substr(column.find_last_of(". ") + 1));
  return names;
}

std::vector<TableInfo> make_schema() {
  static const catalog::Table entries("tables");
  std::vector<TableInfo> tables;
  for (const catalog::Entry& entry : entries.all()) {
    TableInfo& info = tables.emplace_back(TableInfo{entry.id, &entry, columns_of_view(entry.text("view"))});
    const auto table = std::ranges::find(all_tables(), entry.id, &Table::name);
    if (table == all_tables().end()) continue;
    for (const Column& column : table->columns) info.columns.push_back(column.name);
  }
  return tables;
}

}  // namespace

std::span<const TableInfo> schema() {
  static const std::vector<TableInfo> tables = make_schema();
  return tables;
}

std::span<const catalog::Entry> examples() {
  static const catalog::Table entries("example-queries");
  return entries.all();
}

}  // namespace frameowl::query
