#include "query/tables/families.h"

namespace frameowl::query {
namespace {

// The first row of each file is the idle task.
const Process& process_in(const Row& row) {
  static const Process idle;
  return row.index == 0 ? idle : row.run().processes[row.index - 1];
}

const Thread& thread_in(const Row& row) {
  static const Thread idle;
  return row.index == 0 ? idle : row.run().threads[row.index - 1];
}

Cell process_name(const Row& row) {
  return row.index == 0 ? Cell() : row.run().process_name(static_cast<ProcessId>(row.index - 1));
}

// A dump or a recording may not say.
Cell pid_of(const Row& row) {
  return row.index == 0 || process_in(row).pid != 0 ? Cell(process_in(row).pid) : Cell();
}

Cell app_id_of(const Row& row) {
  constexpr std::int64_t kUidsPerUser = 100'000;
  return process_in(row).uid ? Cell(*process_in(row).uid % kUidsPerUser) : Cell();
}

Cell is_main(const Row& row) {
  if (row.index == 0) return true;
  const ProcessId process = thread_in(row).process;
  return process == kNone ? Cell() : row.run().processes[process].pid == thread_in(row).tid;
}

}  // namespace

void add_task_tables(std::vector<Table>& tables) {
  tables.push_back({"process",
                    [](Input& input, PartList& parts) { parts.add(input, input.run().processes.size() + 1); },
                    {
                        {"upid", kInteger, id_of, Key::kId},
                        {"pid", kInteger, pid_of},
                        {"name", kText, process_name},
                        {"uid", kInteger, [](const Row& row) -> Cell { return process_in(row).uid; }},
                        {"android_appid", kInteger, app_id_of},
                    }});
  tables.push_back({"thread",
                    [](Input& input, PartList& parts) { parts.add(input, input.run().threads.size() + 1); },
                    {
                        {"utid", kInteger, id_of, Key::kId},
                        {"tid", kInteger, [](const Row& row) -> Cell { return thread_in(row).tid; }},
                        {"name", kText,
                         [](const Row& row) -> Cell {
                           return row.index == 0 ? "swapper" : row.run().strings[thread_in(row).name];
                         }},
                        {"upid", kInteger,
                         [](const Row& row) -> Cell {
                           return row.index == 0 ? row.input().idle_upid()
                                                 : row.input().upid(thread_in(row).process);
                         }},
                        {"is_main_thread", kInteger, is_main},
                        {"is_idle", kInteger, [](const Row& row) -> Cell { return row.index == 0; }},
                    }});
  tables.push_back(
      {"package_list",
       [](Input& input, PartList& parts) { parts.add(input, input.run().packages.size()); },
       {
           {"package_name", kText, [](const Row& row) -> Cell { return row.run().packages[row.index].name; }},
           {"uid", kInteger, [](const Row& row) -> Cell { return row.run().packages[row.index].uid; }},
           {"debuggable", kInteger,
            [](const Row& row) -> Cell { return row.run().packages[row.index].debuggable; }},
           {"version_code", kInteger,
            [](const Row& row) -> Cell { return row.run().packages[row.index].version_code; }},
       }});
  tables.push_back({"trace_bounds",
                    [](Input& input, PartList& parts) { parts.add(input, 1); },
                    {
                        {"start_ts", kInteger, [](const Row& row) -> Cell { return row.run().span.start; }},
                        {"end_ts", kInteger, [](const Row& row) -> Cell { return row.run().span.end; }},
                    }});
}

}  // namespace frameowl::query
