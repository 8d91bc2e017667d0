#pragma once

#include <functional>
#include <string_view>

#include "recording/reader.h"

// A recording in the forms that other tools read.
namespace frameowl::exports {

// Takes the file piece by piece.
using Sink = std::function<void(std::string_view)>;

// What is exported. SQLite holds the whole recording, whatever the range.
struct Part {
  Part(const recording::Reader& of) : reader(of) {}

  bool has_tick(Nanos time) const { return range.contains(time - kTickPeriod / 2); }

  const recording::Reader& reader;
  Interval range = {-kMaxTime, kMaxTime};
  // A CSV file then says its encoding, if it needs to.
  bool for_spreadsheets = false;
};

void write_csv(const Part& part, const Sink& sink);
void write_jsonl(const Part& part, const Sink& sink);
void write_xlsx(const Part& part, const Sink& sink);
void write_perfetto(const Part& part, const Sink& sink);

// By a file's first bytes: whether write_perfetto() made it; whether it is that, a workbook or a screenshot.
bool looks_like_perfetto_export(std::string_view head);
bool looks_exported(std::string_view head);

struct Format {
  std::string_view name;
  // With its dot.
  std::string_view extension;
  std::string_view media_type;
  void (*write)(const Part&, const Sink&);
};

// By name or by extension. Throws for an unknown one.
const Format& format_named(std::string_view name);

}  // namespace frameowl::exports
