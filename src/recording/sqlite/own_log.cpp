#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "base/error.h"
#include "recording/event_codec.h"
#include "recording/packing.h"
#include "recording/sqlite/tables.h"

namespace frameowl::recording {
namespace {

using Mode = Database::Mode;

template <class Check>
bool holds(const Check& check, bool if_unreadable = false) {
  try {
    return check();
  } catch (const Error&) {
    return if_unreadable;
  }
}

bool is_sound_database(const Database& database) {
  return holds([&] {
    require_sound(database);
    return true;
  });
}

bool is_same_row(const Statement& one, const Statement& other) {
  if (one.column_count() != other.column_count()) return false;
  for (int column = 0; column < one.column_count(); ++column) {
    // Numbers first, since making text of each is slow.
    const bool are_integers = one.is_integer(column) && other.is_integer(column);
    if (are_integers ? one.integer(column) != other.integer(column)
                     : one.bytes(column) != other.bytes(column)) {
      return false;
    }
  }
  return true;
}

// A recorder only adds rows to these tables. An earlier state of the run lacks some, and another run's
// differ.
bool keeps_every_row(const Database& with_log, const Database& alone) {
  for (const char* table :
       {"ticks", "raw_events", "marks", "series", "attachments", "frames", "samples", "receipts"}) {
    const std::string query = fmt::format("SELECT * FROM {}", table);
    Statement before(alone, query.c_str());
    Statement after(with_log, query.c_str());
    while (before.step()) {
      do {
        if (!after.step()) return false;
      } while (!is_same_row(before, after));
    }
  }
  return true;
}

// Raw events have the host's clock. Those of this run came after their tick, and before the next.
bool has_events_of_its_own(const Database& database) {
  const Nanos start = read_info(database).plan.start;
  Statement batch(
      database,
      "SELECT after_tick_ns, packed, after_tick_ns = 0 OR after_tick_ns IN (SELECT time_ns FROM ticks), "
      "NOT EXISTS (SELECT 1 FROM ticks WHERE closing) FROM raw_events "
      "WHERE id IN ((SELECT min(id) FROM raw_events), (SELECT max(id) FROM raw_events))");
  bool fits = is_stored_time(start);
  while (fits && batch.step()) {
    const Nanos tick = batch.integer(0);
    const bool ticks_go_on = batch.integer(3) != 0;
    const std::optional<std::string> events = unpacked(batch.bytes(1));
    Nanos latest = 0;
    const auto note = [&](const RawEvent& event) { latest = std::max(latest, event.arrival); };
    // Letting the phone go takes some time, in which there are no ticks.
    const Nanos longest_wait = ticks_go_on ? kTickPeriod : 60 * kSecond;
    fits = batch.integer(2) != 0 && is_stored_time(tick) && events && for_each_event(*events, note) &&
           latest - start > tick - kTickPeriod && latest - start <= tick + longest_wait + kTickPeriod;
  }
  return fits;
}

bool log_continues_file(const std::string& path) {
  const Database alone(path, Mode::kRead);
  const Database with_log(path, Mode::kReadWithLog);
  // The file alone is unreadable where the disk filled up while the log was being folded into it.
  const auto is_same_run = [&] {
    const RecordingInfo info = read_info(alone);
    return info.state == RecordingInfo::State::kRunning && info.plan.start == read_info(with_log).plan.start;
  };
  return holds(is_same_run, true) && is_sound_database(with_log) && has_events_of_its_own(with_log) &&
         (holds([&] { return keeps_every_row(with_log, alone); }) || !is_sound_database(alone));
}

}  // namespace

Database::Mode mode_for(const std::string& path) {
  std::error_code failure;
  const std::uintmax_t log_size =
      std::filesystem::file_size(std::filesystem::canonical(path, failure).string() + "-wal", failure);
  const bool applies = !failure && log_size > 0 && holds([&] { return log_continues_file(path); });
  return applies ? Mode::kReadWithLog : Mode::kRead;
}

}  // namespace frameowl::recording
