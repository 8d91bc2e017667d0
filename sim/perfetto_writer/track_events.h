#pragma once

#include <string_view>

#include "sim/perfetto_writer/intern_tables.h"
#include "sim/perfetto_writer/packet_log.h"
#include "sim/perfetto_writer/task.h"

namespace frameowl::perfetto::writer {

struct TrackEventStyle {
  bool interned_names = true;
  // With a unit, times are deltas on a clock of the sequence's own, and must be multiples of it.
  std::optional<Nanos> incremental_unit;
};

// A track's uuid. The default is the track of the writing thread.
struct Track {
  std::int64_t uuid = 0;
};

// What one thread writes through the Perfetto SDK. Call it in order of time.
class TrackEvents {
 public:
  TrackEvents(PacketLog& packets, std::uint32_t sequence, Task thread, Nanos start, TrackEventStyle style);

  // Tracks of the thread's process.
  Track async_track(std::string_view name);
  Track counter_track(std::string_view name, std::int64_t multiplier = 1, bool incremental = false);

  void begin(Nanos time, std::string_view name, Track track = {});
  void end(Nanos time, Track track = {});
  void instant(Nanos time, std::string_view name, Track track = {});
  void counter(Nanos time, Track track, std::int64_t value);
  void real_counter(Nanos time, Track track, double value);

  // Forgets what was interned, as writers do from time to time and after a loss.
  void clear_state(Nanos time);
  // Marks the next packet as following lost ones.
  void lose_packets() { lost_ = true; }

 private:
  enum class Type { kBegin = 1, kEnd, kInstant, kCounter };

  std::int64_t process_uuid() const { return std::int64_t{thread_.pid} << 32; }
  std::int64_t thread_uuid() const { return process_uuid() | thread_.tid; }
  Track add_track(Message descriptor);
  void describe(const Message& descriptor);
  Message event(Type type, Track track) const;
  void add_named(Nanos time, Message event, std::string_view name);
  void add_event(Nanos time, const Message& event, Message fields);
  void add(Message fields);

  PacketLog& packets_;
  Lane lane_;
  Task thread_;
  TrackEventStyle style_;
  InternTables interned_;
  Nanos now_ = 0;
  std::int64_t tracks_ = 0;
  bool lost_ = false;
};

}  // namespace frameowl::perfetto::writer
