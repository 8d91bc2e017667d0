#include "query/tables/families.h"

namespace frameowl::query {
namespace {

std::vector<Table> make_tables() {
  std::vector<Table> tables;
  for (const auto add : {add_result_tables, add_slice_tables, add_task_tables, add_scheduling_tables,
                         add_track_tables, add_frame_timeline_tables, add_sample_tables}) {
    add(tables);
  }
  for (Table& table : tables) {
    table.columns.insert(table.columns.begin(), {"id", kInteger, id_of, Key::kId});
    table.columns.push_back(
        {"file", kText, [](const Row& row) -> Cell { return row.input().name(); }, Key::kOfPart});
  }
  return tables;
}

}  // namespace

std::span<const Table> all_tables() {
  static const std::vector<Table> tables = make_tables();
  return tables;
}

}  // namespace frameowl::query
