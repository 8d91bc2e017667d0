#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "base/units.h"

// The lists of a file of trace events, an item at a time, so that no tree of the whole file is built.
namespace frameowl::tools {

constexpr std::size_t kMaxEventFileBytes = std::size_t{1} << 30;

// A text, a number or a flag, under its key.
struct Scalar {
  std::string key;
  std::string text;
  // Writers differ in whether they quote their numbers.
  std::optional<double> unquoted;

  std::optional<double> number() const;
  // A text that is no number, such as a thread's name, stands for a number of its own.
  std::int64_t id() const;
  // From microseconds. Missing unless it lies in 0..kMaxTime / 2.
  std::optional<Nanos> time() const;
};

// Keeps its room from one item to the next.
class Scalars {
 public:
  const Scalar& operator[](std::string_view key) const;
  std::span<const Scalar> all() const { return std::span(room_).first(size_); }
  void clear() { size_ = 0; }
  void add(std::string_view key, std::string_view text, std::optional<double> unquoted);

 private:
  std::vector<Scalar> room_;
  std::size_t size_ = 0;
};

struct EventRecord {
  enum class List { kEvents, kSamples, kStackFrames, kFlutterFrames };

  List list = List::kEvents;
  // Of a stack frame, which stands in an object.
  std::string key;
  Scalars fields;
  // Those of the objects inside it: `args`, as a rule.
  Scalars inner;
};

// All that is not in those lists.
struct EventFile {
  // Those of the two outer levels, such as "displayRefreshRate".
  Scalars facts;
  // The Perfetto trace that newer exports of DevTools hold in place of events.
  std::string trace_binary;
  bool was_cut = false;
};

EventFile read_event_records(std::string_view text, const std::function<void(const EventRecord&)>& visit);

Error bad_events(const Message& why);

}  // namespace frameowl::tools
