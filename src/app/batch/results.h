#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

// What `batch` finds.
namespace frameowl::batch {

struct IncidentRow {
  std::string kind;
  std::int64_t start_ns = 0;
  std::int64_t end_ns = 0;
  std::int64_t lost_ns = 0;
  std::string cause;
  std::string culprit;
  // The time that each lost, by its index in RunRow::culprits.
  std::vector<std::pair<std::size_t, std::int64_t>> shares;
};

// A run only names its culprits; the numbers are those of all runs.
struct CulpritRow {
  // Culprit::id().
  std::string id;
  std::string cause;
  std::string culprit;
  std::int64_t lost_ns = 0;
  std::int64_t incidents = 0;
  std::int64_t runs = 0;
  // Of all runs, the simulated ones are summed apart.
  bool simulated = false;
};

// One file, and in it the app under test.
struct RunRow {
  std::string file;
  // Empty for a file that was read. Else nothing below is known.
  std::string error;
  std::string format;
  bool simulated = false;
  bool complete = false;
  // The kinds of those that make it partial.
  std::string problems;
  std::string device;
  std::string tags;
  // Of the whole file.
  std::int64_t end_ns = 0;
  std::int64_t length_ns = 0;
  std::string app;
  // 0 if unknown.
  std::int64_t pid = 0;
  // Those that were measured, as `analyze --json` names them.
  std::map<std::string, double> values;
  // In the tables, without those that another file has too.
  std::vector<IncidentRow> incidents;
  // Most time lost first.
  std::vector<CulpritRow> culprits;
};

struct Summary {
  std::size_t files = 0;
  // Of those: known from an earlier batch, not readable, partial, simulated.
  std::size_t resumed = 0;
  std::size_t failed = 0;
  std::size_t partial = 0;
  std::size_t simulated = 0;
  std::size_t incidents = 0;
  // Left out of those, since another file has them too.
  std::size_t repeated = 0;
  std::vector<std::string> first_errors;
  // The names of all values: an app's own in their usual order, then the others by name.
  std::vector<std::string> value_names;
  // Most time lost first.
  std::vector<CulpritRow> culprits;
};

// Gives each run, in the order of the files' names.
using Rows = std::function<void(const std::function<void(const RunRow&)>&)>;

}  // namespace frameowl::batch
