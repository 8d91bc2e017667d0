#pragma once

#include <fmt/core.h>

#include <string>
#include <vector>

#include "tests/import/support/exports.h"

// Made-up exports of the tables that tell of threads. The app is "Owl", with the pid 7.
namespace frameowl::test {

constexpr int kMainTid = 70;
constexpr int kWorkerTid = 71;

inline std::string thread_cell(int tid) {
  return fmt::format(
      R"x(<thread fmt="{} ({:#x}) (Owl, pid: 7)"><tid>{}</tid><process fmt="Owl (7)"><pid>7</pid></process></thread>)x",
      tid == kMainTid ? "Main Thread" : "Loader", tid, tid);
}

// The innermost first. A function whose name begins with "Owl." is the app's.
inline std::string backtrace_cell(const std::vector<std::string>& functions) {
  std::string frames;
  for (const std::string& name : functions) {
    frames +=
        fmt::format(R"(<frame name="{}" addr="0x1010">{}</frame>)", name,
                    name.starts_with("Owl.") ? R"(<binary name="Owl" path="/private/var/Owl.app/Owl"/>)"
                                             : R"(<binary name="UIKitCore" path="/System/UIKitCore"/>)");
  }
  return "<backtrace>" + frames + "</backtrace>";
}

inline std::string table_of(std::string_view name, const std::vector<std::string_view>& columns,
                            const std::string& rows) {
  std::string schema;
  for (const std::string_view column : columns) schema += column_of(column, "any");
  return export_of(node_of(9, fmt::format("<schema name=\"{}\">{}</schema>{}", name, schema, rows)));
}

// One each millisecond.
inline std::string sample_rows(int tid, Interval span, const std::vector<std::string>& functions,
                               std::string_view state = "Running") {
  std::string rows;
  for (Nanos time = span.start; time < span.end; time += kMillisecond) {
    rows += fmt::format(
        "<row><sample-time>{}</sample-time>{}<thread-state>{}</thread-state><weight>1000000</weight>{}</row>",
        time, thread_cell(tid), state, backtrace_cell(functions));
  }
  return rows;
}

inline std::string profile_of(const std::string& rows) {
  return table_of("time-profile", {"time", "thread", "thread-state", "weight", "stack"}, rows);
}

inline std::string state_row(int tid, Interval span, std::string_view state, int waker = 0) {
  return row_of(span.start, span.length(),
                fmt::format("{}<thread-state>{}</thread-state><core>{}</core>{}", thread_cell(tid), state,
                            tid - kMainTid, waker != 0 ? thread_cell(waker) : "<sentinel/>"));
}

inline std::string states_of(const std::string& rows) {
  return table_of("thread-state", {"start", "duration", "thread", "state", "core", "made-runnable-by-thread"},
                  rows);
}

inline std::string call_row(Interval span, std::string_view call, const std::vector<std::string>& functions) {
  return row_of(
      span.start, span.length(),
      fmt::format("{}<syscall>BSC_{}</syscall>{}", thread_cell(kMainTid), call, backtrace_cell(functions)));
}

inline std::string calls_of(const std::string& rows) {
  return table_of("syscall", {"start", "duration", "thread", "syscall", "backtrace"}, rows);
}

}  // namespace frameowl::test
