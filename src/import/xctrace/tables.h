#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/byte_source.h"
#include "base/units.h"

// The XML that `xctrace export` writes. Bad input is an Error whose cause lacks the file's name.
namespace frameowl::xctrace {

constexpr std::uint64_t kMaxExportBytes = std::uint64_t{1} << 30;
// For one run of `xctrace export`.
constexpr Nanos kMaxExportTime = 120 * kSecond;

constexpr std::string_view kSurfacesTable = "displayed-surfaces-interval";
constexpr std::string_view kHitchesTable = "hitches";
// What a phone before iOS 26 has in its place.
constexpr std::string_view kOlderHitchesTable = "hitches-summary";
// The stages of each frame: in the app, in the render server and on the GPU. A phone before iOS 26 has the
// last three.
constexpr auto kStageTables = std::to_array<std::string_view>(
    {"hitches-updates", "hitches-renders", "hitches-gpu", "hitches-commit-interval",
     "hitches-render-interval", "hitches-gpu-interval"});
// The whole life of each frame, and its wait for the display.
constexpr auto kLifetimeTables = std::to_array<std::string_view>(
    {"hitches-frame-lifetimes", "hitches-lifetime-interval", "hitches-framewait"});
constexpr std::string_view kHangsTable = "potential-hangs";
constexpr std::string_view kDisplaysTable = "device-display-info";
constexpr std::string_view kTimeTable = "time-info";

// One run in the table of contents. Text that it lacks is empty.
struct ListedRun {
  int number = 0;
  std::string platform;
  std::string device_model;
  std::string device_id;
  std::string os_version;
  // Of a run that attached to one process, or launched it.
  std::string process_name;
  std::int64_t pid = 0;
  std::optional<Nanos> duration;
  // Such as "Time limit reached" or "Device disconnected".
  std::string end_reason;
  std::string template_name;
  std::string instruments_version;
  // The schema of each table, in order.
  std::vector<std::string> tables;
};

struct Contents {
  std::vector<ListedRun> runs;
};

struct Row;

// One cell, or a part of one, with any `ref` resolved. It lasts as long as its document is being read.
struct Value {
  // The element's name, such as "duration".
  std::string_view type;
  std::string_view text;
  // Its `fmt`: rounded, for people. A time has none.
  std::string_view label;
  // Its other attributes, each with its name as the type, then its children.
  std::span<const Value* const> parts;

  // Throws unless the text is a whole number from 0 to kMaxTime.
  std::int64_t integer() const;
  // The first of that type, or null.
  const Value* part(std::string_view of_type) const;
  // What `work_out` gives, which is called only once in a run, however many rows refer to the value.
  template <class WorkOut>
  std::uint32_t remembered(const Row& row, const WorkOut& work_out) const;

 private:
  mutable std::uint32_t memo_ = 0;
  mutable int run_of_memo_ = 0;
};

// Valid during the visit.
struct Row {
  // Empty for a table that neither the export nor the table of contents names.
  std::string_view schema;
  // The run's place in the table of contents, from 1.
  int run = 1;
  // Their mnemonics; empty if they are not known.
  std::span<const std::string> columns;
  std::span<const Value* const> cells;

  // Null for a sentinel, and where the table has no such column.
  const Value* find(std::string_view column) const;
  // Throws where find() gives null.
  const Value& at(std::string_view column) const;
};

template <class WorkOut>
std::uint32_t Value::remembered(const Row& row, const WorkOut& work_out) const {
  if (run_of_memo_ != row.run) memo_ = static_cast<std::uint32_t>(work_out());
  run_of_memo_ = row.run;
  return memo_;
}

struct Tables {
  // As given, or as the source holds it.
  Contents contents;
  // By schema. A table without rows has 0.
  std::map<std::string, std::size_t> row_counts;
  // The source ended inside a document. The rows before that were whole.
  bool was_cut = false;
  // Those that xctrace could not export from a .trace folder.
  std::vector<std::string> failed;
};

bool looks_like_export(std::string_view head);

// Streams one export, or several one after the other, of tables or of the table of contents. `contents` names
// the nodes that do not repeat their schema.
Tables read_tables(ByteSource& source, const std::function<void(const Row&)>& visit, Contents contents = {},
                   unsigned threads = 1);

// Of `xctrace export --toc`. Throws if the source has none, or is cut.
Contents read_contents(ByteSource& source);

}  // namespace frameowl::xctrace
