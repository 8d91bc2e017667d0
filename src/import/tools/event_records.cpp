#include "import/tools/event_records.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "import/tools/json_file.h"
#include "model/string_pool.h"

namespace frameowl::tools {
namespace {

// nlohmann's interface for a parser's events.
class RecordHandler {
 public:
  RecordHandler(std::string_view text, std::string_view json,
                const std::function<void(const EventRecord&)>& visit)
      : text_(text), json_(json), visit_(visit) {}

  bool null() const { return true; }
  bool boolean(bool flag) { return scalar(flag ? "true" : "false", {}); }
  bool number_integer(std::int64_t number) { return scalar({}, static_cast<double>(number)); }
  bool number_unsigned(std::uint64_t number) {
    if (!in_binary_) return scalar({}, static_cast<double>(number));
    file.trace_binary += static_cast<char>(number);
    return true;
  }
  bool number_float(double number, const std::string&) { return scalar({}, number); }
  bool string(const std::string& text) { return scalar(text, {}); }
  bool binary(const Json::binary_t&) const { return true; }
  bool key(const std::string& name) {
    key_ = name;
    return true;
  }

  bool start_object(std::size_t) {
    if (list_depth_ == 0 && depth_ == 1 && key_ == "stackFrames") begin_list(EventRecord::List::kStackFrames);
    if (list_depth_ != 0 && depth_ == list_depth_) {
      record_.key = key_;
      record_.fields.clear();
      record_.inner.clear();
    }
    return enter();
  }
  bool end_object() {
    if (list_depth_ != 0 && depth_ == list_depth_ + 1) visit_(record_);
    return leave();
  }
  bool start_array(std::size_t) {
    // Deeper ones are of another view in DevTools, such as its CPU profile.
    if (list_depth_ == 0 && depth_ <= 2) {
      if (depth_ == 0 || key_ == "traceEvents") begin_list(EventRecord::List::kEvents);
      if (depth_ == 1 && key_ == "samples") begin_list(EventRecord::List::kSamples);
      if (key_ == "flutterFrames") begin_list(EventRecord::List::kFlutterFrames);
      in_binary_ = key_ == "traceBinary";
    }
    return enter();
  }
  bool end_array() { return leave(); }

  bool parse_error(std::size_t byte, const std::string&, const Json::exception& error) {
    // Chrome's format allows a comma after the last event of a list that stands alone.
    if (depth_ == 1 && list_depth_ == 1 && byte == json_.size() && json_.ends_with(']')) return false;
    if (const Message why = fault_in(text_, json_, byte, error); !why.empty()) throw bad_events(why);
    file.was_cut = true;
    return false;
  }

  EventFile file;

 private:
  static constexpr int kMaxDepth = 200;

  void begin_list(EventRecord::List list) {
    record_.list = list;
    list_depth_ = depth_ + 1;
  }
  bool enter() {
    if (++depth_ > kMaxDepth) throw bad_events(say("it nests over {} deep", kMaxDepth));
    key_.clear();
    return true;
  }
  bool leave() {
    if (depth_-- == list_depth_) list_depth_ = 0;
    in_binary_ = false;
    key_.clear();
    return true;
  }
  bool scalar(std::string_view text, std::optional<double> unquoted) {
    if (key_.empty()) return true;
    if (list_depth_ == 0 && depth_ <= 2) file.facts.add(key_, text, unquoted);
    if (list_depth_ != 0 && depth_ == list_depth_ + 1) record_.fields.add(key_, text, unquoted);
    if (list_depth_ != 0 && depth_ == list_depth_ + 2) record_.inner.add(key_, text, unquoted);
    return true;
  }

  std::string_view text_;
  std::string_view json_;
  const std::function<void(const EventRecord&)>& visit_;
  EventRecord record_;
  std::string key_;
  int depth_ = 0;
  // That of the items of the list that is being read; 0 outside any.
  int list_depth_ = 0;
  bool in_binary_ = false;
};

}  // namespace

std::optional<double> Scalar::number() const { return unquoted || text.empty() ? unquoted : to_real(text); }

std::int64_t Scalar::id() const {
  const std::optional<double> value = number();
  if (value && std::abs(*value) < 1e18) return static_cast<std::int64_t>(*value);
  return text.empty() ? 0 : static_cast<std::int64_t>(StringPool::hash_of(text) >> 33);
}

std::optional<Nanos> Scalar::time() const {
  const std::optional<double> micros = number();
  if (!micros || *micros < 0 || *micros * kMicrosecond > to_seconds(kMaxTime / 2) * kSecond)
    return std::nullopt;
  // In two parts, since a double cannot hold the nanoseconds since 1970.
  const double whole = std::floor(*micros);
  return static_cast<Nanos>(whole) * kMicrosecond + std::llround((*micros - whole) * kMicrosecond);
}

const Scalar& Scalars::operator[](std::string_view key) const {
  static const Scalar absent;
  const std::span<const Scalar> scalars = all();
  const auto found = std::ranges::find(scalars, key, &Scalar::key);
  return found == scalars.end() ? absent : *found;
}

void Scalars::add(std::string_view key, std::string_view text, std::optional<double> unquoted) {
  constexpr std::size_t kMostScalars = 64;
  if (size_ == kMostScalars) return;
  if (size_ == room_.size()) room_.emplace_back();
  Scalar& scalar = room_[size_++];
  scalar.key = key;
  scalar.text = text;
  scalar.unquoted = unquoted;
}

EventFile read_event_records(std::string_view text, const std::function<void(const EventRecord&)>& visit) {
  const std::string_view json = json_in(text);
  RecordHandler handler(text, json, visit);
  Json::sax_parse(json, &handler);
  return std::move(handler.file);
}

Error bad_events(const Message& why) {
  return {Error::Kind::kInput, say("is not a whole file of trace events: {}", why),
          say("Save it again once the recording has ended. In DevTools, export from the Performance page.")};
}

}  // namespace frameowl::tools
