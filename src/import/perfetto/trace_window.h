#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "import/perfetto/stream_preamble.h"
#include "import/perfetto/stream_progress.h"
#include "model/live/stretch.h"

namespace frameowl::perfetto {

// A stall that is longer than this holds cannot be explained.
constexpr std::size_t kMostWindowBytes = std::size_t{32} << 20;

// The last seconds of a trace that is being streamed. Each stretch is read as a trace of its own, by the one
// reader. Sources whose packets build on earlier ones, such as track events, are not followed.
class TraceWindow {
 public:
  // The stream's next bytes, cut anywhere. Throws where something else stands in place of a packet.
  void add(std::string_view bytes);
  // The stream has ended. `is_whole` if the service wrote all that it had.
  void end(bool is_whole);
  bool has_events() const { return progress_.settled() > 0; }

  // Empty until enough is new, and after the last. A stretch must not outlive the next call.
  std::optional<Stretch> take(Nanos keep_from);

 private:
  struct Held {
    std::shared_ptr<const std::string> bytes;
    Interval time;
    Payload kind = Payload::kOther;
  };
  struct SurfaceFramePackets {
    std::string packets;
    Nanos start = 0;
    std::optional<std::uint64_t> cookie;
  };
  // An earlier stretch.
  struct Kept {
    std::vector<Held> packets;
    Interval whole;
  };

  void add_packet(std::string_view bytes, bool may_be_compressed);
  void note_frame(const Packet& packet, Nanos time);
  void let_go_before(Nanos time);
  bool is_ripe() const;
  std::optional<Stretch> take_second_look();
  void keep_for_second_look(const Kept& current);
  Stretch stretch_of(Kept kept);
  std::string excerpt(Interval span) const;

  std::string unparsed_;
  StreamPreamble preamble_;
  StreamProgress progress_;
  std::deque<Held> held_;
  std::size_t held_bytes_ = 0;
  // The last one that was let go.
  std::string clock_snapshot_;
  SurfaceFramePackets latest_frame_;
  SurfaceFramePackets open_frame_;
  // FrameTimeline's packets since the last stretch, and the time in which it last spoke.
  std::vector<Held> new_frames_;
  Kept last_drawn_;
  bool last_drawn_is_open_ = false;
  // What excerpts are cut from.
  Kept given_;
  Nanos from_ = 0;
  Nanos taken_until_ = 0;
  bool has_slices_ = false;
  bool has_ended_ = false;
  bool gave_last_ = false;
};

}  // namespace frameowl::perfetto
