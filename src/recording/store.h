#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/live/recording.h"

namespace frameowl::recording {

// What a Reader asks of one version of the format. reader.h says what each means.
class Store {
 public:
  using TickVisitor = std::function<void(const Tick&)>;
  // With the time of the tick that they came after.
  using EventsVisitor = std::function<void(Nanos, std::string_view)>;

  virtual ~Store() = default;

  // As it is stored.
  virtual RecordingInfo info() const = 0;
  virtual Nanos last_tick() const = 0;
  // Its lists may be out of order.
  virtual void read_on(Recording& recording, std::optional<std::int64_t>& progress) const = 0;
  virtual void for_each_tick(const TickVisitor& visit, Interval window) const = 0;
  virtual void for_each_entry(const EventsVisitor& on_events, const TickVisitor& on_tick) const = 0;
  virtual std::vector<Attachment> attachments() const = 0;
  virtual std::optional<std::string> attachment_bytes(std::int64_t id) const = 0;
  virtual void copy_to(const std::string& path) const = 0;
};

std::unique_ptr<Store> open_blocks(const std::string& path);
// Format 1, which is a SQLite database.
std::unique_ptr<Store> open_tables(const std::string& path);

// Far enough from the ends of the type for times to be added and subtracted.
constexpr bool is_stored_time(Nanos time) { return time >= -kMaxTime / 2 && time <= kMaxTime / 2; }

// A view that outlives every recording, as Measured needs of its reason.
std::string_view lasting(std::string_view reason);

// Fills the series of one recording, tick by tick.
class SeriesFiller {
 public:
  explicit SeriesFiller(const std::string& path) : path_(path) {}

  void add(Series& series, std::size_t tick, const Measured& value, Nanos length = 0);

 private:
  std::uint8_t reason_index(Series& series, std::string_view reason) const;

  const std::string& path_;
  std::size_t skipped_ = 0;
};

}  // namespace frameowl::recording
