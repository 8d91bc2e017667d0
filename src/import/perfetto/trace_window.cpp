#include "import/perfetto/trace_window.h"

#include <libdeflate.h>

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "import/perfetto/bundle_times.h"
#include "import/perfetto/decompress.h"
#include "import/perfetto/fields.h"
#include "import/perfetto/reader.h"
#include "model/live/traced_time.h"

namespace frameowl::perfetto {
namespace {

// Each stretch is read whole, so they come less often where they are large.
constexpr Nanos kShortestStep = 400 * kMillisecond;
constexpr double kMostBytesReadPerSecond = 16e6;
// A frame this close to a stretch's start has too little before it there.
constexpr Nanos kEdgeOfStretch = 600 * kMillisecond;
// Counts against kMostWindowBytes.
constexpr std::size_t kBytesOfKeepingAPacket = 100;
// As the service does it: other readers take no larger ones.
constexpr std::size_t kMostCompressedTogether = std::size_t{400} << 10;

class Pieces : public ByteSource {
 public:
  std::deque<std::string_view> pieces;

 protected:
  std::size_t read_some(std::span<char> buffer) override {
    while (!pieces.empty() && pieces.front().empty()) pieces.pop_front();
    if (pieces.empty()) return 0;
    const std::size_t count = pieces.front().copy(buffer.data(), buffer.size());
    pieces.front().remove_prefix(count);
    return count;
  }
};

std::string deflated_packet(std::string_view packets) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> deflater(
      libdeflate_alloc_compressor(1), libdeflate_free_compressor);
  std::string out(libdeflate_zlib_compress_bound(deflater.get(), packets.size()), '\0');
  out.resize(
      libdeflate_zlib_compress(deflater.get(), packets.data(), packets.size(), out.data(), out.size()));
  return framed(Payload::kZlibPackets, out);
}

Error corrupt_stream() {
  return {Error::Kind::kDevice,
          say("the phone's trace is corrupt: no packet starts where the one before ends"),
          say("Record without --causes.")};
}

}  // namespace

void TraceWindow::add(std::string_view bytes) {
  constexpr char kTagOfPacket = 0x0A;
  unparsed_ += bytes;
  const char* at = unparsed_.data();
  const char* const end = at + unparsed_.size();
  try {
    for (const char* next = at; at != end; at = next) {
      if (*at != kTagOfPacket) throw corrupt_stream();
      add_packet(read_field(next, end).bytes, true);
    }
  } catch (const protozero::end_of_buffer_exception&) {
    if (std::cmp_greater(end - at, kMostWindowBytes)) throw corrupt_stream();
  } catch (const protozero::exception&) {
    throw corrupt_stream();
  }
  unparsed_.erase(0, at - unparsed_.data());
  let_go_before(from_);
}

void TraceWindow::add_packet(std::string_view bytes, bool may_be_compressed) {
  Held held = {{}, {progress_.now(), progress_.now()}};
  try {
    const Packet packet = Packet::parse(bytes);
    if (packet.kind == Payload::kZlibPackets || packet.kind == Payload::kZstdPackets) {
      const std::optional<std::string> inside = may_be_compressed ? decompress(packet) : std::nullopt;
      if (!inside) throw corrupt_stream();
      return for_each_field(*inside, 1, [&](const Field& field) { add_packet(field.bytes, false); });
    }
    held.time = progress_.note(packet);
    const bool is_about_stream = packet.kind == Payload::kServiceEvent ||
                                 packet.kind == Payload::kTraceStats || packet.kind == Payload::kFtraceStats;
    if (is_about_stream || preamble_.take(packet, progress_.now())) return;
    if (packet.kind == Payload::kFrameTimeline) note_frame(packet, held.time.start);
    held.kind = packet.kind;
  } catch (const protozero::exception&) {  // NOLINT(bugprone-empty-catch): the reader tells of the damage.
  }
  held.bytes = std::make_shared<const std::string>(framed(bytes));
  held_bytes_ += held.bytes->size() + kBytesOfKeepingAPacket;
  if (held.kind == Payload::kFrameTimeline) new_frames_.push_back(held);
  held_.push_back(std::move(held));
}

// The analysis goes by FrameTimeline if a trace has any of its frames, so each stretch gets the latest.
void TraceWindow::note_frame(const Packet& packet, Nanos time) {
  enum { kFrameBegins = 4, kFrameEnds = 5, kCookie = 1 };
  const Message<kFrameEnds> event(packet.payload);
  if (event.has(kFrameBegins)) {
    open_frame_ = {framed(packet.kind, packet.payload, time), time,
                   Message<kCookie>(event[kFrameBegins].bytes)[kCookie].value};
  } else if (event.has(kFrameEnds) &&
             open_frame_.cookie == Message<kCookie>(event[kFrameEnds].bytes)[kCookie].value) {
    latest_frame_ = std::exchange(open_frame_, {});
    latest_frame_.packets += framed(packet.kind, packet.payload, time);
  }
}

void TraceWindow::end(bool is_whole) {
  has_ended_ = true;
  if (is_whole) progress_.end();
}

void TraceWindow::let_go_before(Nanos time) {
  from_ = std::max({from_, std::min(time, taken_until_), progress_.start()});
  for (; !held_.empty() && (held_.front().time.end < from_ || held_bytes_ > kMostWindowBytes);
       held_.pop_front()) {
    const Held& oldest = held_.front();
    if (oldest.kind == Payload::kClockSnapshot) clock_snapshot_ = *oldest.bytes;
    from_ = std::max(from_, std::min(oldest.time.end, progress_.now()) + 1);
    held_bytes_ -= oldest.bytes->size() + kBytesOfKeepingAPacket;
  }
  progress_.forget_before(from_);
}

bool TraceWindow::is_ripe() const {
  const Nanos fresh = progress_.settled() - std::max(taken_until_, from_);
  return fresh >= kShortestStep &&
         to_seconds(fresh) * kMostBytesReadPerSecond >= static_cast<double>(held_bytes_);
}

std::optional<Stretch> TraceWindow::take(Nanos keep_from) {
  given_ = {};
  let_go_before(keep_from);
  if (gave_last_ || (!has_ended_ && !is_ripe())) return std::nullopt;
  if (std::optional<Stretch> earlier = take_second_look()) return earlier;
  taken_until_ = std::max(from_, progress_.settled());
  Kept current = {{}, {from_, taken_until_}};
  std::ranges::copy_if(held_, std::back_inserter(current.packets), [&](const Held& held) {
    if (held.kind == Payload::kFtrace && held.time.start > taken_until_) return false;
    return held.time.end >= from_ || held.kind == Payload::kClockSnapshot;
  });
  keep_for_second_look(current);
  Stretch stretch = stretch_of(std::move(current));
  stretch.is_last = gave_last_ = has_ended_;
  return stretch;
}

// SurfaceFlinger tells of a frame only at a later composition, which on a still screen can be minutes away.
void TraceWindow::keep_for_second_look(const Kept& current) {
  const bool has_drawn = !std::exchange(new_frames_, {}).empty();
  const bool was_open = std::exchange(last_drawn_is_open_, has_drawn);
  if (has_drawn) last_drawn_ = current;
  if (has_drawn || !was_open || current.whole.start > last_drawn_.whole.end) return;
  // What follows that frame belongs to it too.
  std::vector<const std::string*> known(last_drawn_.packets.size());
  std::ranges::transform(last_drawn_.packets, known.begin(),
                         [](const Held& held) { return held.bytes.get(); });
  std::ranges::sort(known);
  std::ranges::copy_if(current.packets, std::back_inserter(last_drawn_.packets), [&](const Held& held) {
    return !std::ranges::binary_search(known, held.bytes.get());
  });
  last_drawn_.whole.end = current.whole.end;
}

std::optional<Stretch> TraceWindow::take_second_look() {
  const auto is_then = [&](const Held& held) { return last_drawn_.whole.contains(held.time.start); };
  const auto is_overdue = [&](const Held& held) {
    return is_then(held) && held.time.start < from_ + kEdgeOfStretch;
  };
  if (last_drawn_.whole.start == from_ || std::ranges::none_of(new_frames_, is_overdue)) return std::nullopt;
  std::ranges::copy_if(new_frames_, std::back_inserter(last_drawn_.packets), is_then);
  Stretch stretch = stretch_of(std::exchange(last_drawn_, {}));
  stretch.is_second_look = true;
  return stretch;
}

Stretch TraceWindow::stretch_of(Kept kept) {
  given_ = std::move(kept);
  const std::string preamble = preamble_.bytes(given_.whole.start) + clock_snapshot_;
  Pieces source;
  source.pieces = {preamble};
  if (latest_frame_.start < given_.whole.start) source.pieces.emplace_back(latest_frame_.packets);
  for (const Held& held : given_.packets) source.pieces.emplace_back(*held.bytes);
  Stretch stretch = {.run = read_trace(source, {}), .whole = given_.whole};
  stretch.excerpt = [this](Interval span) { return excerpt(span); };

  Run& run = stretch.run;
  has_slices_ = has_slices_ ||
                std::ranges::any_of(run.threads, [](const Thread& thread) { return !thread.slices.empty(); });
  if (const auto kernel = run.observed.find(Source::kScheduling); kernel != run.observed.end()) {
    for (const Interval lost : progress_.lost().parts_in(stretch.whole))
      kernel->second.lose(lost, kTraceLost);
    if (progress_.atrace_complained() && !has_slices_) kernel->second.lose(stretch.whole, kTraceLost);
  }
  return stretch;
}

std::string TraceWindow::excerpt(Interval span) const {
  span = span.clipped_to(given_.whole);
  std::string out;
  std::string packets = preamble_.bytes(span.start) + clock_snapshot_;
  for (const Held& held : given_.packets) {
    const bool is_within = held.time.start < span.end && held.time.end >= span.start;
    if (!is_within && held.kind != Payload::kClockSnapshot) continue;
    if (packets.size() + held.bytes->size() > kMostCompressedTogether)
      out += deflated_packet(std::exchange(packets, {}));
    try {
      const std::string_view payload = Packet::parse(Message<1>(*held.bytes)[1].bytes).payload;
      packets +=
          held.kind == Payload::kFtrace ? framed(held.kind, bundle_within(payload, span)) : *held.bytes;
    } catch (const protozero::exception&) {
      packets += *held.bytes;
    }
  }
  return out + deflated_packet(packets);
}

}  // namespace frameowl::perfetto
