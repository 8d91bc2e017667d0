#include <algorithm>
#include <array>
#include <map>
#include <unordered_map>

#include "base/text.h"
#include "import/bytes.h"
#include "import/formats.h"
#include "import/trace_coverage.h"
#include "model/assembly/run_builder.h"

// A method trace of Android's runtime, as Android Studio and Debug.startMethodTracing() save it. It has a
// text that names threads and methods, and a record for each entry and exit. A streamed one has the names
// among its records, and the rest of that text at its end.
namespace frameowl {
namespace art {
namespace {

constexpr std::string_view kTextStart = "*version";
constexpr std::string_view kDataStart = "SLOW";
constexpr std::size_t kHeaderBytes = 32;
constexpr std::size_t kMaxFileBytes = std::size_t{512} << 20;

Error unreadable(const Message& why) {
  return {Error::Kind::kInput, say("is an ART method trace that cannot be read: {}", why),
          say("Record again and export the whole trace, or record call stacks with simpleperf or frameowl "
              "trace.")};
}

// A thread's message loop lasts as long as the thread, and mostly waits. Without these calls, each message is
// a slice of its own, as in a system trace.
bool is_message_loop(std::string_view method) {
  constexpr auto kLoops = std::to_array<std::string_view>(
      {"com.android.internal.os.ZygoteInit", "com.android.internal.os.RuntimeInit$MethodAndArgsCaller.run",
       "android.app.ActivityThread.main", "android.os.HandlerThread.run", "android.os.Looper.loop",
       "android.os.MessageQueue.next", "android.os.MessageQueue.nativePollOnce"});
  return std::ranges::any_of(kLoops, [&](std::string_view loop) { return method.starts_with(loop); });
}

struct Method {
  StringId name = 0;
  bool is_loop = false;
  // The main thread's loop is started through it.
  bool is_reflection = false;
};

class MethodTrace {
 public:
  void read_text(std::string_view text) {
    has_text_ = true;
    for (std::string_view section; !text.empty();) {
      std::string_view line = take_line(text);
      if (line.starts_with('*')) {
        section = line;
      } else if (section == "*methods") {
        add_method(line);
      } else if (section == "*threads") {
        if (const auto tid = take_number<std::uint32_t>(line)) threads_[*tid & 0xFFFF] = trim_front(line);
      } else if (take_prefix(line, "pid=")) {
        pid_ = to_number<std::uint32_t>(line).value_or(0);
      } else if (take_prefix(line, "num-method-calls=")) {
        promised_ = to_number<std::uint64_t>(line).value_or(0);
      } else if (line == "clock=thread-cpu") {
        throw unreadable(say("it has only each thread's CPU time, and no clock that they share"));
      } else {
        overflowed_ |= line == "data-file-overflow=true";
      }
    }
  }

  void read_data(std::string_view data) {
    constexpr std::uint64_t kStreamed = 0xF0;
    if (data.size() < kHeaderBytes || !data.starts_with(kDataStart)) throw unreadable(say("it is cut off"));
    const std::uint64_t version = little_endian(data, 4, 2) & ~kStreamed;
    const bool is_streamed = (little_endian(data, 4, 2) & kStreamed) != 0;
    if (version != 2 && version != 3)
      throw unreadable(say("it has version {}, and Frameowl reads 2 and 3", version));
    const std::size_t record_bytes = version == 2 ? 10 : little_endian(data, 16, 2);
    const std::uint64_t start_us = little_endian(data, 8, 8);
    if ((record_bytes != 10 && record_bytes != 14) || start_us > kMaxTime / kMicrosecond / 2)
      throw unreadable(say("its header is damaged"));
    start_ = static_cast<Nanos>(start_us) * kMicrosecond;
    data.remove_prefix(std::clamp<std::size_t>(little_endian(data, 6, 2), kHeaderBytes, data.size()));
    while (!data.empty() && !is_cut_ && !(is_streamed && has_text_)) {
      if (data.starts_with(kTextStart)) break;
      if (is_streamed && little_endian(data, 0, 2) == 0) {
        is_cut_ = !take_names(data);
      } else if (const auto record = take_bytes(data, record_bytes)) {
        records_.push_back(*record);
      } else {
        is_cut_ = true;
      }
    }
    if (!is_cut_ && (data.starts_with(kTextStart) || data.starts_with(kDataStart)))
      throw refusal_of_second_trace();
  }

  Run finish(bool is_cut, unsigned threads) {
    if (records_.empty()) throw unreadable(say("it holds no calls"));
    name_threads();
    add_calls();
    builder_.assemble(threads);
    Capture& capture = builder_.trace().capture;
    capture.format = "art";
    if (overflowed_) capture.losses.push_back({Loss::Kind::kBufferFull, 1});
    if (is_cut || is_cut_ || !has_text_ || records_.size() < promised_)
      capture.losses.push_back({Loss::Kind::kCutFile, 1});
    Run run = builder_.finish();
    observe_trace(run);
    return run;
  }

 private:
  // Its id, class, name, signature and file.
  void add_method(std::string_view line) {
    const std::vector<std::string_view> cells = split(line, "\t\n");
    if (cells.size() < 3) return;
    std::string_view id = cells[0];
    take_prefix(id, "0x");
    std::string name = fmt::format("{}.{}", cells[1], cells[2]);
    std::ranges::replace(name, '/', '.');
    if (const auto number = to_number<std::uint32_t>(id, 16))
      methods_[*number] = {batch_.strings.intern(name), is_message_loop(name),
                           name == "java.lang.reflect.Method.invoke"};
  }

  // False if the file ends inside them.
  bool take_names(std::string_view& data) {
    enum { kMethod = 1, kThread, kText };
    const auto head = take_bytes(data, 3);
    if (!head) return false;
    const std::uint64_t kind = little_endian(*head, 2, 1);
    if (kind < kMethod || kind > kText) throw unreadable(say("a record is damaged"));
    const auto tid = take_bytes(data, kind == kThread ? 2 : 0);
    const auto text = take_counted(data, kind == kText ? 4 : 2);
    if (!tid || !text) return false;
    if (kind == kMethod) add_method(*text);
    if (kind == kThread) threads_[little_endian(*tid, 0, 2)] = *text;
    if (kind == kText) read_text(*text);
    return true;
  }

  // A record has room for only 16 bits of a tid, and later versions count their threads instead.
  std::uint32_t tid_of(std::uint32_t thread) const {
    if (thread == main_thread_) return pid_;
    return thread == pid_ ? main_thread_ : thread;
  }

  void name_threads() {
    for (const std::string_view record : records_) threads_.try_emplace(little_endian(record, 0, 2));
    const auto main =
        std::ranges::find_if(threads_, [](const auto& thread) { return thread.second == "main"; });
    main_thread_ = main != threads_.end() ? main->first : pid_;
    if (pid_ == 0 || pid_ >= kUnknownTid)
      pid_ = main_thread_ = main != threads_.end() ? main->first : threads_.begin()->first;
    // The file does not name its app, and "main" would be taken for that name.
    for (const auto& [thread, name] : threads_)
      builder_.add(
          ThreadFact{kUndated, tid_of(thread), pid_, thread == main_thread_ ? 0 : builder_.intern(name)});
  }

  // With two clocks, the thread's own comes first. An exit from a call that began before the trace is
  // dropped.
  void add_calls() {
    enum { kEntry = 0, kActionBits = 3 };
    // The runtime leaves a few methods out of its list, also in a whole trace.
    const Method unnamed = {batch_.strings.intern("<unnamed method>")};
    std::unordered_map<std::uint32_t, std::vector<const Method*>> open_calls;
    for (const std::string_view record : records_) {
      const std::uint32_t tid = tid_of(little_endian(record, 0, 2));
      const std::uint32_t id = little_endian(record, 2, 4);
      const Nanos time =
          start_ + static_cast<Nanos>(little_endian(record, record.size() - 4, 4)) * kMicrosecond;
      std::vector<const Method*>& open = open_calls[tid];
      if ((id & kActionBits) == kEntry) {
        const auto listed = methods_.find(id);
        const Method* method = listed != methods_.end() ? &listed->second : &unnamed;
        if (method->is_reflection && !open.empty() && open.back()->is_loop) method = open.back();
        open.push_back(method);
        if (!method->is_loop) batch_.add_mark(MarkEvent::kBegin, time, tid, method->name);
      } else if (!open.empty()) {
        if (!open.back()->is_loop) batch_.add_mark(MarkEvent::kEnd, time, tid);
        open.pop_back();
      }
    }
    builder_.add(batch_);
  }

  RunBuilder builder_;
  EventBatch batch_;
  std::unordered_map<std::uint32_t, Method> methods_;
  std::map<std::uint32_t, std::string_view> threads_;
  std::vector<std::string_view> records_;
  Nanos start_ = 0;
  std::uint32_t pid_ = 0;
  std::uint32_t main_thread_ = 0;
  // How many records the text says that there are.
  std::uint64_t promised_ = 0;
  bool has_text_ = false;
  bool overflowed_ = false;
  bool is_cut_ = false;
};

Run read(ByteSource& source, unsigned threads) {
  constexpr std::string_view kTextEnd = "*end\n";
  const std::string file = source.read_all(kMaxFileBytes);
  std::string_view data = file;
  MethodTrace trace;
  if (data.starts_with(kTextStart)) {
    const std::size_t end = data.find(kTextEnd);
    if (end == kNotFound) throw unreadable(say("it is cut off"));
    trace.read_text(data.substr(0, end));
    data.remove_prefix(end + kTextEnd.size());
  }
  trace.read_data(data);
  return trace.finish(source.was_cut(), threads);
}

bool recognises(std::string_view head) {
  return head.starts_with(kTextStart) || (head.starts_with(kDataStart) && head.size() > 5 && head[5] == '\0');
}

}  // namespace
}  // namespace art

extern const FormatReader kArtReader = {.recognises = art::recognises, .read = art::read};

}  // namespace frameowl
