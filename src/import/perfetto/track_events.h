#pragma once

#include <map>
#include <span>
#include <vector>

#include "import/perfetto/fields.h"
#include "import/perfetto/sequence.h"
#include "model/assembly/run_builder.h"

namespace frameowl::perfetto {

// Slices and counters from the Perfetto SDK. A track may be described after its events, so events are
// kept until the end.
class TrackEventReader {
 public:
  explicit TrackEventReader(RunBuilder& builder) : builder_(builder) {}

  void read_track(std::string_view descriptor, Sequence& sequence);
  std::int64_t read_process(std::string_view descriptor);
  void read_thread(std::string_view descriptor, Sequence& sequence,
                   std::optional<std::uint64_t> uuid = std::nullopt);
  void read_event(std::string_view event, std::optional<Timestamp> time, Sequence& sequence);

  bool is_flutters() const { return is_flutters_; }

  // Before RunBuilder::assemble. Returns how many events had a time that cannot be placed.
  std::uint64_t finish(const Clocks& clocks);

 private:
  enum class Type : std::uint8_t { kBegin = 1, kEnd = 2, kInstant = 3, kCounter = 4 };

  struct Track {
    std::uint64_t parent = 0;
    StringId name = 0;
    std::int64_t pid = 0;
    std::int64_t tid = 0;
    double unit = 1;
    bool is_incremental = false;
  };
  struct Event {
    std::uint64_t track = 0;
    Timestamp timestamp;
    Nanos time = 0;
    double value = 0;
    StringId name = 0;
    Type type = Type::kInstant;
  };

  void read_legacy_event(std::string_view legacy, Event event);
  void read_flutter_vsync(std::string_view bytes, const Event& event);
  std::int64_t pid_of(const Track& track) const;
  void add_track(const Track& track, std::span<const Event> events);

  RunBuilder& builder_;
  std::map<std::uint64_t, Track> tracks_;
  std::vector<Event> events_;
  // The refresh period that each of Flutter's vsync callbacks was given.
  std::vector<Event> flutter_budgets_;
  bool is_flutters_ = false;
};

}  // namespace frameowl::perfetto
