#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "model/live/kernel_record.h"

// A stretch of an iPhone's kernel trace, with all that is needed to read it. Times are on the phone's clock.
namespace frameowl::kdebug {

struct Image {
  std::uint64_t base = 0;
  // 32 hexadecimal digits in lower case.
  std::string uuid;

  bool operator==(const Image&) const = default;
};

Image image_at(std::uint64_t base, std::string_view uuid_bytes);

struct KnownThread {
  // -1 if it is not known.
  std::int64_t pid = -1;
  std::string name;
  bool is_main = false;
  // It runs when its CPU has nothing to do.
  bool is_idle = false;

  bool operator==(const KnownThread&) const = default;
};

// Between two signposts of the app.
struct Section {
  Interval span;
  // 0 if it ended on another thread than it began.
  std::uint64_t thread = 0;
  std::string name;

  bool operator==(const Section&) const = default;
};

struct LoggedLine {
  Nanos time = 0;
  std::uint64_t thread = 0;
  // As LogLine::priority.
  std::int32_t priority = 0;
  std::string tag;
  std::string text;

  bool operator==(const LoggedLine&) const = default;
};

struct Capture {
  std::string app_id;
  std::int64_t pid = 0;
  // The model and the version of iOS.
  std::string phone;
  bool simulated = false;
  Timebase timebase;
  Nanos sample_period = 0;
  // All records of this time are there, unless one of them says otherwise.
  Interval span;
  // The app was not in front then, so the display's frames were not its own.
  std::vector<Interval> away;

  std::unordered_map<std::uint64_t, KnownThread> threads;
  std::map<std::int64_t, std::string> process_names;
  // The app's, and the one that holds all of the system's libraries.
  std::vector<Image> images;
  std::optional<Image> shared_cache;

  // In order of time. Calls, faults, samples and commits are the app's only. A wake-up by an interrupt has 0
  // for its thread.
  std::vector<Record> records;
  std::vector<Section> sections;
  std::vector<LoggedLine> log;
};

// Null for a call in which no thread waits for long. Calls that do alike have one name.
const char* name_of_call(std::uint32_t event);

// A file of that part of it, which `analyze` opens.
std::string write_capture(const Capture& capture, Interval span);
bool is_capture(std::string_view head);
// Throws for a damaged one.
Capture read_capture(std::string_view bytes);

}  // namespace frameowl::kdebug
