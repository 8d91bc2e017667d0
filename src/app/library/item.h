#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/result/analysis.h"
#include "model/live/recording.h"
#include "model/raw_value.h"
#include "model/run.h"

namespace frameowl::library {

// What the library knows of one file without reading it. Text that is not known is empty.
struct Item {
  std::string id;
  // These four are the user's.
  std::string name;
  std::vector<std::string> tags;
  std::string notes;

  // New names for the recording's scenes and markers of that time and kind. An empty one removes it.
  std::vector<Mark> renamed_marks;

  // As Capture::format.
  std::string format;
  std::string platform;
  std::string app;
  std::string build;
  std::string device;
  bool simulated = false;
  std::int64_t date_ms = 0;
  // When a trace's file was last written, which orders runs that were added together; else 0.
  std::int64_t written_ms = 0;
  Nanos duration = 0;
  std::int64_t size = 0;
  // "running", "finished" or "interrupted".
  std::string state = "finished";
  bool complete = false;
  // Numbers by name; one that is null has its reason under "missing".
  RawValue headline = RawValue::dictionary();
  // Tells a file that was added before, and has not changed since.
  std::string origin;
  // Of the name that it had when it was first renamed, such as ".pftrace.gz".
  std::string extension;

  bool is_recording() const { return format == "recording"; }
  bool is_running() const { return state == "running"; }
  // That of its tag build=NAME, else the app's version.
  std::string build_name() const;
  // That of its tag target_fps=N, as a recording stores it.
  std::optional<double> target_fps() const;
  // Takes the place of a tag with the same key.
  void set_tag(const std::string& key, const std::string& value);
  void rename(std::string new_name);
  void rename_mark(const Mark& renamed);
  // A recording's marks, as the user has renamed and removed them.
  std::vector<Mark> amended(std::vector<Mark> marks) const;
};

// These fill in all but the user's part.
void describe(Item& item, const RecordingInfo& info);
void describe(Item& item, const Run& trace, const Analysis& analysis);
// A run's own, as KEY=VALUE.
std::vector<std::string> tags_of(const std::map<std::string, std::string>& pairs);

// The same text is stored beside the file, and sent by the API.
std::string to_json(const Item& item);
std::optional<Item> parse_item(std::string_view json);

}  // namespace frameowl::library
