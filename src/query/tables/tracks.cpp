#include <algorithm>
#include <cmath>

#include "query/tables/families.h"

namespace frameowl::query {
namespace {

// The three lists of a file's tracks, in the order of their ids.
enum TrackList : std::uint8_t { kThreads = 1, kLanes = 2, kCounters = 4 };

template <unsigned kWanted>
void list_tracks(Input& input, PartList& parts) {
  const auto add = [&](TrackList list, std::size_t rows) {
    (kWanted & list) != 0 ? parts.add(input, rows, 0, list) : parts.skip(rows);
  };
  add(kThreads, input.run().threads.size());
  add(kLanes, input.lanes().size());
  add(kCounters, input.run().counters.size());
}

const Counter& counter_in(const Row& row) { return row.run().counters[row.index]; }

std::string system_memory_name(std::string_view name) {
  constexpr std::pair<std::string_view, std::string_view> kNames[] = {
      {"total", "MemTotal"},    {"free", "MemFree"},  {"available", "MemAvailable"},
      {"buffers", "Buffers"},   {"cached", "Cached"}, {"swap_total", "SwapTotal"},
      {"swap_free", "SwapFree"}};
  for (const auto& [ours, theirs] : kNames) {
    if (ours == name) return std::string(theirs);
  }
  return std::string(name);
}

// As trace_processor names it.
std::string counter_name(const Counter& counter, const std::string& name) {
  switch (counter.kind) {
    case CounterKind::kApp: return name;
    case CounterKind::kCpuFrequency: return "cpufreq";
    case CounterKind::kCpuLimit: return fmt::format("Cpu {} Max Freq Limit", counter.owner);
    case CounterKind::kCpuIdle: return "cpuidle";
    case CounterKind::kGpuFrequency: return "gpufreq";
    case CounterKind::kGpuMemory: return "GPU Memory";
    case CounterKind::kTemperature: return name + " Temperature";
    case CounterKind::kCooling: return name + " Cooling Device";
    case CounterKind::kProcessMemory: return (name == "rss" || name == "swap" ? "mem." : "mem.rss.") + name;
    case CounterKind::kOomScore: return "oom_score_adj";
    case CounterKind::kSystemMemory: return system_memory_name(name);
    case CounterKind::kPressure: {
      const std::string resource = name.substr(0, name.find('_'));
      return fmt::format("psi.{}.{}", resource == "memory" ? "mem" : resource,
                         name.substr(name.find('_') + 1));
    }
    case CounterKind::kEnergy: return fmt::format("power.{}_uws", name);
    case CounterKind::kGpuCounter: return name;
    case CounterKind::kBattery: return name == "percent" ? "batt.capacity_pct" : "batt." + name;
  }
  return name;
}

// In trace_processor's units.
Cell counter_value(const Row& row) {
  constexpr double kLeavesIdle = 4294967295.0;
  const Counter& counter = row.run().counters[row.part.owner];
  const double value = counter.samples[row.index].value;
  if (counter.kind == CounterKind::kTemperature) return std::round(value * 1000);
  return counter.kind == CounterKind::kCpuIdle && value < 0 ? kLeavesIdle : value;
}

Cell track_name(const Row& row) {
  if (row.part.list == kThreads) return {};
  if (row.part.list == kLanes) return row.input().lanes()[row.index].name;
  return counter_name(counter_in(row), std::string(row.run().strings[counter_in(row).name]));
}

bool is_in_use(const Row& row) {
  if (row.part.list != kThreads) return true;
  const Thread& thread = row.run().threads[row.index];
  return !thread.slices.empty() || !thread.binder_calls.empty() || !thread.binder_replies.empty();
}

bool is_of_cpu(const Row& row) {
  const CounterKind kind = counter_in(row).kind;
  return kind == CounterKind::kCpuFrequency || kind == CounterKind::kCpuLimit ||
         kind == CounterKind::kCpuIdle;
}

bool is_of_process(const Row& row) {
  const CounterKind kind = counter_in(row).kind;
  return kind == CounterKind::kApp || kind == CounterKind::kProcessMemory || kind == CounterKind::kOomScore ||
         (kind == CounterKind::kGpuMemory && counter_in(row).owner != 0);
}

// A counter knows only its pid. Of processes that had it in turn, this takes the last.
Cell process_of_counter(const Row& row) {
  const std::vector<Process>& processes = row.run().processes;
  for (std::size_t process = processes.size(); process-- > 0;) {
    if (processes[process].pid == counter_in(row).owner)
      return row.input().upid(static_cast<ProcessId>(process));
  }
  return {};
}

void list_counter_samples(Input& input, PartList& parts) {
  for (std::size_t counter = 0; counter < input.run().counters.size(); ++counter)
    parts.add(input, input.run().counters[counter].samples.size(), counter);
}

}  // namespace

void add_track_tables(std::vector<Table>& tables) {
  const Column name = {"name", kText, track_name};
  const auto owner = [](const Row& row) -> Cell { return counter_in(row).owner; };
  tables.push_back({"track", list_tracks < kThreads | kLanes | kCounters >, {name}, is_in_use});
  tables.push_back(
      {"thread_track",
       list_tracks<kThreads>,
       {
           name,
           {"utid", kInteger,
            [](const Row& row) -> Cell { return row.input().utid(static_cast<ThreadId>(row.index)); }},
       },
       is_in_use});
  tables.push_back(
      {"process_track",
       list_tracks<kLanes>,
       {
           name,
           {"upid", kInteger,
            [](const Row& row) -> Cell { return row.input().upid(row.input().lanes()[row.index].process); }},
       },
       [](const Row& row) { return row.input().lanes()[row.index].process != kNone; }});
  tables.push_back(
      {"counter",
       list_counter_samples,
       {
           {"ts", kInteger,
            [](const Row& row) -> Cell { return row.run().counters[row.part.owner].samples[row.index].time; },
            Key::kTime},
           {"track_id", kInteger,
            [](const Row& row) -> Cell { return row.input().track_of_counter(row.part.owner); },
            Key::kOfPart},
           {"value", kReal, counter_value},
       }});
  tables.push_back({"counter_track", list_tracks<kCounters>, {name}});
  tables.push_back(
      {"cpu_counter_track", list_tracks<kCounters>, {name, {"cpu", kInteger, owner}}, is_of_cpu});
  tables.push_back(
      {"gpu_counter_track", list_tracks<kCounters>, {name, {"gpu_id", kInteger, owner}}, [](const Row& row) {
         return counter_in(row).kind == CounterKind::kGpuFrequency;
       }});
  tables.push_back({"process_counter_track",
                    list_tracks<kCounters>,
                    {name, {"upid", kInteger, process_of_counter}},
                    is_of_process});
}

}  // namespace frameowl::query
