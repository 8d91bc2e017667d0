#include <map>
#include <set>

#include "base/text.h"
#include "import/bytes.h"
#include "import/formats.h"
#include "import/perfetto/fields.h"
#include "import/symbols/stack_table.h"
#include "import/trace_coverage.h"
#include "model/assembly/run_builder.h"

// What Android Studio saves of a "Callstack Sample", and `simpleperf report-sample --protobuf` writes.
namespace frameowl {
namespace simpleperf {
namespace {

using perfetto::Field;
using perfetto::for_each_field;
template <std::size_t Last>
using Fields = perfetto::Message<Last>;

constexpr std::string_view kMagic = "SIMPLEPERF";
constexpr std::size_t kMaxFileBytes = std::size_t{1} << 30;

// Files and threads follow the samples that refer to them.
class Records {
 public:
  void add(std::string_view record) {
    enum { kSample = 1, kLost, kFile, kThread, kAbout };
    for_each_field(record, [&](const Field& field) {
      if (field.number == kSample) samples_.push_back(field.bytes);
      if (field.number == kLost) lost_ += Fields<2>(field.bytes)[2].value;
      if (field.number == kFile) add_file(field.bytes);
      if (field.number == kThread) add_thread(field.bytes);
      if (field.number == kAbout) add_about(field.bytes);
    });
  }

  Run finish(bool is_cut, std::uint64_t damaged) {
    for (const auto& [pid, name] : process_names_)
      builder_.add(ProcessFact{kUndated, pid, builder_.intern(name.empty() ? package_ : name)});
    builder_.assemble(1);
    for (const std::string_view sample : samples_) {
      try {
        add_sample(sample);
      } catch (const protozero::exception&) {
        ++damaged;
      }
    }
    if (builder_.trace().profile.samples.empty() || (is_cut && process_names_.empty())) {
      throw Error(Error::Kind::kInput,
                  is_cut ? say("is a simpleperf trace that is cut off before the names of its functions")
                         : say("is a simpleperf trace without samples"),
                  say("Record again while the app works, and export the whole trace."));
    }
    Capture& capture = builder_.trace().capture;
    capture.format = "simpleperf";
    for (const std::size_t event : skipped_events_) capture.unread_sources.emplace_back(events_[event]);
    if (lost_ > 0) capture.losses.push_back({Loss::Kind::kStackSamples, lost_});
    if (damaged > 0) capture.losses.push_back({Loss::Kind::kDamagedData, damaged});
    if (is_cut) capture.losses.push_back({Loss::Kind::kCutFile, 1});
    Run run = builder_.finish();
    observe_trace(run);
    return run;
  }

 private:
  struct File {
    std::string_view name;
    std::vector<std::string_view> symbols;
  };

  void add_file(std::string_view bytes) {
    enum { kId = 1, kPath, kSymbol };
    const Fields<2> fields(bytes);
    const std::string_view path = fields[kPath].bytes;
    File& file = files_[fields[kId].uint32()] = {path.substr(path.rfind('/') + 1)};
    for_each_field(bytes, kSymbol, [&](const Field& symbol) { file.symbols.push_back(symbol.bytes); });
  }

  void add_thread(std::string_view bytes) {
    enum { kTid = 1, kPid, kName };
    const Fields<3> fields(bytes);
    const std::int32_t pid = fields[kPid].int32();
    builder_.add(ThreadFact{kUndated, fields[kTid].int32(), pid, builder_.intern(fields[kName].bytes)});
    std::string_view& name = process_names_[pid];
    // simpleperf gives a main thread the whole name of its process.
    if (fields[kTid].int32() == pid) name = fields[kName].bytes;
  }

  void add_about(std::string_view bytes) {
    enum { kEvent = 1, kPackage, kSdk = 4 };
    for_each_field(bytes, [&](const Field& field) {
      if (field.number == kEvent) events_.push_back(field.bytes);
      if (field.number == kPackage) package_ = field.bytes;
      if (field.number == kSdk) builder_.trace().capture.android_sdk = to_number<int>(field.bytes);
    });
  }

  void add_sample(std::string_view bytes) {
    enum { kTime = 1, kTid, kCall, kEvent = 5 };
    enum { kFile = 2, kSymbol };
    const Fields<5> sample(bytes);
    // The first event is the one that was sampled. Others, such as leaving the CPU, stand for no CPU time.
    if (const std::size_t event = sample[kEvent].value; event > 0 && event < events_.size()) {
      skipped_events_.insert(event);
      return;
    }
    if (sample[kTime].value > kMaxTime) throw protozero::invalid_length_exception();
    calls_.clear();
    for_each_field(bytes, kCall, [&](const Field& field) {
      const Fields<3> call(field.bytes);
      const File& file = files_[call[kFile].uint32()];
      const bool is_named = call[kSymbol].value < file.symbols.size();
      calls_.push_back({.function = is_named ? functions_(file.symbols[call[kSymbol].value]) : 0,
                        .library = builder_.intern(file.name)});
    });
    StackId stack = kNone;
    for (auto call = calls_.rbegin(); call != calls_.rend(); ++call) stack = stacks_.add(stack, *call);
    const Nanos time = sample[kTime].int64();
    const ThreadId thread = builder_.thread_at(sample[kTid].int32(), time);
    if (thread == kNone) return;
    builder_.trace().profile.samples.push_back({time, thread, stack});
    builder_.note_time(time);
  }

  RunBuilder builder_;
  StackTable stacks_{builder_.trace().profile.stacks};
  FunctionNames functions_{builder_.trace().strings};
  std::vector<std::string_view> samples_;
  std::map<std::uint32_t, File> files_;
  std::map<std::int32_t, std::string_view> process_names_;
  std::vector<std::string_view> events_;
  std::set<std::size_t> skipped_events_;
  std::string_view package_;
  std::uint64_t lost_ = 0;
  CallStack calls_;
};

Run read(ByteSource& source, unsigned /*threads*/) {
  const std::string file = source.read_all(kMaxFileBytes);
  if (const std::uint64_t version = little_endian(file, kMagic.size(), 2); version != 1) {
    throw Error(Error::Kind::kInput,
                say("is a simpleperf trace of version {}, and Frameowl reads version 1", version),
                say("Record with frameowl trace, whose configs can sample call stacks too."));
  }
  std::string_view rest = std::string_view(file).substr(std::min(file.size(), kMagic.size() + 2));
  Records records;
  std::uint64_t damaged = 0;
  std::optional<std::string_view> record;
  while ((record = take_counted(rest, 4)) && !record->empty()) {
    try {
      records.add(*record);
    } catch (const protozero::exception&) {
      ++damaged;
    }
  }
  if (record && rest.starts_with(kMagic)) throw refusal_of_second_trace();
  return records.finish(!record, damaged + (record && !rest.empty() ? 1 : 0));
}

}  // namespace
}  // namespace simpleperf

extern const FormatReader kSimpleperfReader = {
    .recognises = [](std::string_view head) { return head.starts_with(simpleperf::kMagic); },
    .read = simpleperf::read};

}  // namespace frameowl
