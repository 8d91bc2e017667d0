#include <map>
#include <protozero/exception.hpp>

#include "catalog/reasons.h"
#include "os/output_file.h"
#include "recording/block_codec.h"
#include "recording/block_file.h"
#include "recording/errors.h"
#include "recording/store.h"

namespace frameowl::recording {
namespace {

// Hours of screenshots are gigabytes, and no number rests on them. The rest are checked when they are read.
constexpr std::int64_t kMostCheckedBytes = std::int64_t{256} << 20;

// What a pass through the blocks is for. Blocks that have no taker are not decoded.
struct Takers {
  // Says too whether the samples' keys differ from those of the tick before.
  std::function<void(const Tick&, bool)> tick;
  std::function<void(const Mark&)> mark;
  std::function<void(const StoredAttachment&)> attachment;
  Store::EventsVisitor events;
  // With it, raw events are checked though nothing takes them.
  std::function<void(Interval)> damage;
  Interval window = {0, kMaxTime};
};

// One pass. It goes on after damage, and stands in for each tick that was lost with one of missing values.
class Pass {
 public:
  Pass(const BlockReader& file, Takers takers, Nanos duration)
      : file_(file), takers_(std::move(takers)), duration_(duration) {}

  // Returns where the last block ends. `after` is the last tick before `offset`.
  std::int64_t run(std::int64_t offset = kFirstBlock, Nanos after = 0) {
    last_tick_ = after;
    while (const std::optional<Block> block = file_.first_from(offset)) {
      if (block->time >= takers_.window.end && block->offset == offset) break;
      if (block->offset > offset) {
        lose(block->offset - offset, block->time - (block->kind == BlockKind::kTick ? 1 : 0));
      }
      if (!take(*block)) lose(block->end - block->offset, block->time);
      last_tick_ = std::max(last_tick_, block->time);
      offset = block->end;
    }
    return offset;
  }

 private:
  // False if it is damaged.
  bool take(const Block& block) {
    const auto with_content = [&](const auto& use) {
      const std::optional<std::string> content = file_.content(block);
      if (content) use(*content);
      return content.has_value();
    };
    if (block.kind == BlockKind::kTick && takers_.tick && takers_.window.contains(block.time)) {
      return take_tick(block);
    }
    if (block.kind == BlockKind::kMark && takers_.mark) {
      return with_content([&](std::string_view content) { takers_.mark(decode_mark(content)); });
    }
    if (block.kind == BlockKind::kAttachment && takers_.attachment) {
      return with_content([&](std::string_view content) { takers_.attachment(decode_attachment(content)); });
    }
    if (block.kind == BlockKind::kEvents && takers_.events) {
      return with_content([&](std::string_view content) { takers_.events(block.time, content); });
    }
    if (block.kind == BlockKind::kBytes) {
      attached_bytes_ += block.end - block.offset;
      if (attached_bytes_ > kMostCheckedBytes) return true;
    }
    return !takers_.damage || file_.is_sound(block);
  }

  bool take_tick(const Block& block) {
    const std::optional<std::string> content = file_.content(block);
    if (!content || !use_series(series_of_tick(*content))) return false;
    if (block.time <= last_tick_ && last_tick_ > 0) throw protozero::exception();
    decode_tick(*content, tick_);
    give_tick(block.time);
    return true;
  }

  bool use_series(std::int64_t offset) {
    if (offset == series_) return true;
    const std::optional<Block> block = file_.block_at(offset);
    const auto content = block && block->kind == BlockKind::kSeries ? file_.content(*block) : std::nullopt;
    if (!content) return false;
    tick_.samples = decode_series(*content);
    series_ = offset;
    has_new_keys_ = true;
    return true;
  }

  // The ticks up to `until` that have not been met were in those bytes.
  void lose(std::int64_t bytes, Nanos until) {
    // Frames are published a tick after their second.
    const Nanos start = std::max<Nanos>(last_tick_ - kTickPeriod, 0);
    if (takers_.damage) takers_.damage({start, std::max(until, last_tick_ + kTickPeriod)});
    if (!takers_.tick) return;
    tick_ = {.samples = std::move(tick_.samples)};
    for (Sample& sample : tick_.samples) {
      sample = {std::move(sample.series), Measured::missing(metrics::reason::kDamaged)};
    }
    for (; last_tick_ + kTickPeriod <= std::min(until, duration_) && bytes > 0; bytes -= kBlockHeaderBytes) {
      last_tick_ += kTickPeriod;
      if (takers_.window.contains(last_tick_)) give_tick(last_tick_);
    }
  }

  void give_tick(Nanos time) {
    tick_.time = time;
    takers_.tick(tick_, std::exchange(has_new_keys_, false));
  }

  const BlockReader& file_;
  Takers takers_;
  Nanos duration_;
  Nanos last_tick_ = 0;
  std::int64_t attached_bytes_ = 0;
  Tick tick_;
  // The block that has the keys of its samples.
  std::optional<std::int64_t> series_;
  bool has_new_keys_ = false;
};

// Adds ticks to a recording's columns.
class ColumnFiller {
 public:
  ColumnFiller(Recording& recording, const std::string& path, Nanos duration)
      : recording_(recording), filler_(path), duration_(duration) {
    for (const Series& series : recording.series) known_.emplace(series.key, known_.size());
  }

  void add(const Tick& tick, bool has_new_keys) {
    if (has_new_keys) find_columns(tick.samples);
    if (!tick.closing || !tick.samples.empty()) recording_.ticks.push_back(tick.time);
    for (std::size_t i = 0; i < tick.samples.size(); ++i) {
      const Sample& sample = tick.samples[i];
      Series& series = recording_.series[columns_[i]];
      make_room(series.values, 1, tick.time);
      filler_.add(series, recording_.ticks.size() - 1, sample.value, sample.length);
    }
    make_room(recording_.frames, tick.frames.size(), tick.time);
    recording_.frames.insert(recording_.frames.end(), tick.frames.begin(), tick.frames.end());
    recording_.marks.insert(recording_.marks.end(), tick.marks.begin(), tick.marks.end());
  }

 private:
  // A column that moves is in memory twice, so it leaps to what the rest of the recording is likely to need.
  template <class Item>
  void make_room(std::vector<Item>& column, std::size_t more, Nanos time) const {
    const std::size_t needed = column.size() + more;
    if (needed <= column.capacity()) return;
    const Nanos rounds = duration_ / std::max(time, kTickPeriod);
    column.reserve(needed * static_cast<std::size_t>(std::clamp<Nanos>(rounds + rounds / 2, 2, 64)));
  }

  void find_columns(const std::vector<Sample>& samples) {
    columns_.clear();
    for (const Sample& sample : samples) {
      const auto [entry, is_new] = known_.try_emplace(sample.series, known_.size());
      if (is_new) recording_.series.push_back({sample.series});
      columns_.push_back(entry->second);
    }
  }

  Recording& recording_;
  SeriesFiller filler_;
  Nanos duration_;
  std::map<SeriesKey, std::size_t> known_;
  std::vector<std::size_t> columns_;
};

class BlockStore final : public Store {
 public:
  // The writer repeats the info each minute, so this is quick however long the file is.
  explicit BlockStore(const std::string& path) : path_(path), file_(path) {
    for (auto block = file_.last_before(file_.size()); block; block = file_.last_before(block->offset)) {
      last_tick_ = std::max(last_tick_, block->time);
      const auto content = block->kind == BlockKind::kInfo ? file_.content(*block) : std::nullopt;
      if (!content) continue;
      decoding([&] { info_ = decode_info(*content); });
      return;
    }
    throw damaged(path_, say("it lacks its beginning"));
  }

  RecordingInfo info() const override { return info_; }
  Nanos last_tick() const override { return last_tick_; }

  void read_on(Recording& recording, std::optional<std::int64_t>& progress) const override {
    ColumnFiller columns(recording, path_, info_.duration);
    const auto note_damage = [&](Interval span) {
      std::vector<Interval>& spans = recording.damaged;
      if (spans.empty() || spans.back().end < span.start) return spans.push_back(span);
      spans.back().end = std::max(spans.back().end, span.end);
    };
    progress = pass(
        {.tick = [&](const Tick& tick, bool has_new_keys) { columns.add(tick, has_new_keys); },
         .mark = [&](const Mark& mark) { recording.marks.push_back(mark); },
         .attachment = [&](const StoredAttachment& one) { recording.attachments.push_back(one.attachment); },
         .damage = note_damage},
        progress.value_or(kFirstBlock), recording.ticks.empty() ? 0 : recording.ticks.back());
    if (has_ended() && *progress != file_.size()) {
      note_damage({std::max<Nanos>(info_.duration - kTickPeriod, 0), info_.duration});
    }
  }

  void for_each_tick(const TickVisitor& visit, Interval window) const override {
    pass({.tick = [&](const Tick& tick, bool) { visit(tick); }, .window = window});
  }

  void for_each_entry(const EventsVisitor& on_events, const TickVisitor& on_tick) const override {
    pass({.tick = [&](const Tick& tick, bool) { on_tick(tick); },
          .events = on_events,
          .damage =
              [&](Interval span) {
                throw damaged(path_, say("a part near {:.0f} s fails its checksum", to_seconds(span.end)));
              }});
  }

  std::vector<Attachment> attachments() const override {
    std::vector<Attachment> found;
    pass({.attachment = [&](const StoredAttachment& one) { found.push_back(one.attachment); }});
    return found;
  }

  std::optional<std::string> attachment_bytes(std::int64_t id) const override {
    if (!bytes_by_id_) {
      std::map<std::int64_t, std::int64_t> found;
      pass({.attachment = [&](const StoredAttachment& one) { found[one.attachment.id] = one.bytes; }});
      bytes_by_id_ = std::move(found);
    }
    if (!bytes_by_id_->contains(id)) return std::nullopt;
    const std::optional<Block> block = file_.block_at(bytes_by_id_->at(id));
    std::optional<std::string> bytes = block ? file_.content(*block) : std::nullopt;
    if (!bytes) throw damaged(path_, say("attachment {} fails its checksum", id));
    return bytes;
  }

  void copy_to(const std::string& path) const override {
    constexpr std::int64_t kPiece = 1 << 20;
    OutputFile copy(path);
    for (std::int64_t offset = 0; offset < file_.size(); offset += kPiece)
      copy.write(file_.bytes(offset, kPiece));
    copy.close();
  }

 private:
  bool has_ended() const { return info_.state != RecordingInfo::State::kRunning; }

  std::int64_t pass(Takers takers, std::int64_t offset = kFirstBlock, Nanos after = 0) const {
    decoding([&] {
      offset = Pass(file_, std::move(takers), has_ended() ? info_.duration : kMaxTime).run(offset, after);
    });
    return offset;
  }

  template <class Decode>
  void decoding(const Decode& decode) const {
    try {
      decode();
    } catch (const protozero::exception&) {
      throw damaged(path_, say("a part of it cannot be decoded"));
    }
  }

  std::string path_;
  BlockReader file_;
  RecordingInfo info_;
  Nanos last_tick_ = 0;
  mutable std::optional<std::map<std::int64_t, std::int64_t>> bytes_by_id_;
};

}  // namespace

std::unique_ptr<Store> open_blocks(const std::string& path) { return std::make_unique<BlockStore>(path); }

}  // namespace frameowl::recording
