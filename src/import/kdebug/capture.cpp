#include "import/kdebug/capture.h"

#include <algorithm>
#include <cstring>
#include <set>

#include "base/error.h"
#include "base/text.h"
#include "model/raw_json.h"

// The file is a line that names it, a line of JSON, and then the records as they are in memory.
namespace frameowl::kdebug {
namespace {

constexpr std::string_view kCaptureMagic{"frameowl-kernel-trace 1\0\n", 25};

[[noreturn]] void damaged_capture() {
  throw Error(Error::Kind::kInput, say("is a damaged trace of an iPhone"),
              say("Take it out of its recording again."));
}

RawValue image_value(const Image& image) { return RawValue::array({image.base, image.uuid}); }

std::uint64_t id_in(const RawValue& value) { return static_cast<std::uint64_t>(value.integer().value_or(0)); }

Nanos time_in(const RawValue& value) {
  const Nanos time = value.integer().value_or(-1);
  if (time < 0 || time > kMaxTime / 8) damaged_capture();
  return time;
}

Image image_in(const RawValue& value) { return {id_in(value.at(0)), value.at(1).text()}; }

// Only the threads that the records or the app have, so that the file says little of what else is on the
// phone.
void add_tasks(const Capture& capture, const std::vector<Record>& records, RawValue& head) {
  std::set<std::uint64_t> ids;
  for (const Record& record : records) {
    ids.insert(record.thread);
    if (record.event() == kSwitch || record.event() == kHandOff) ids.insert(record.arguments[1]);
    if (record.event() == kMadeRunnable) ids.insert(record.arguments[0]);
  }
  for (const auto& [id, thread] : capture.threads) {
    if (thread.pid == capture.pid) ids.insert(id);
  }
  RawValue threads = RawValue::array();
  std::set<std::int64_t> pids;
  for (const std::uint64_t id : ids) {
    const auto found = capture.threads.find(id);
    if (found == capture.threads.end()) continue;
    const KnownThread& thread = found->second;
    threads.push(RawValue::array({id, thread.pid, thread.name, thread.is_main, thread.is_idle}));
    pids.insert(thread.pid);
  }
  RawValue processes = RawValue::array();
  for (const auto& [pid, name] : capture.process_names) {
    if (pids.contains(pid)) processes.push(RawValue::array({pid, name}));
  }
  head.add("threads", threads);
  head.add("processes", processes);
}

}  // namespace

Image image_at(std::uint64_t base, std::string_view uuid_bytes) {
  Image image = {base};
  for (const char byte : uuid_bytes) {
    for (const int shift : {4, 0})
      image.uuid.push_back("0123456789abcdef"[static_cast<unsigned char>(byte) >> shift & 0xF]);
  }
  return image;
}

const char* name_of_call(std::uint32_t event) {
  constexpr std::uint32_t kMachTrap = 0x010C;
  constexpr std::uint32_t kUnixCall = 0x040C;
  const std::uint32_t number = (event & 0xFFFF) >> 2;
  if (event >> 16 == kMachTrap) {
    if (number == 31 || number == 32 || number == 47) return "mach_msg";
    if (number >= 36 && number <= 39) return "semaphore_wait";
    return number == 90 ? "mach_wait_until" : nullptr;
  }
  switch (event >> 16 == kUnixCall ? number : 0) {
    case 3:
    case 120:
    case 396:
    case 411: return "read";
    case 153:
    case 414: return "pread";
    case 4:
    case 121:
    case 154:
    case 397:
    case 412:
    case 415:
    case 485:
    case 486: return "write";
    case 5:
    case 398:
    case 463:
    case 464: return "open";
    case 65:
    case 95:
    case 187:
    case 405:
    case 408: return "fsync";
    case 301: return "psynch_mutexwait";
    case 305: return "psynch_cvwait";
    case 306: return "psynch_rw_rdlock";
    case 307: return "psynch_rw_wrlock";
    case 334:
    case 423: return "semwait_signal";
    case 368: return "workq_kernreturn";
    case 515:
    case 544: return "ulock_wait";
    default: return nullptr;
  }
}

std::string write_capture(const Capture& capture, Interval span) {
  span = span.clipped_to(capture.span);
  const auto time_of = [&](const Record& record) { return capture.timebase.time(record.ticks); };
  const std::vector<Record> records(
      std::ranges::lower_bound(capture.records, std::optional(span.start), {}, time_of),
      std::ranges::lower_bound(capture.records, std::optional(std::max(span.start, span.end)), {}, time_of));
  RawValue images = RawValue::array();
  for (const Image& image : capture.images) images.push(image_value(image));
  RawValue sections = RawValue::array();
  for (const Section& section : capture.sections) {
    if (section.span.end >= span.start && section.span.start < span.end)
      sections.push(RawValue::array({section.span.start, section.span.end, section.thread, section.name}));
  }
  RawValue log = RawValue::array();
  for (const LoggedLine& line : capture.log) {
    if (span.contains(line.time))
      log.push(RawValue::array({line.time, line.thread, line.priority, line.tag, line.text}));
  }
  RawValue away = RawValue::array();
  for (const Interval one : capture.away) away.push(RawValue::array({one.start, one.end}));
  const Timebase& timebase = capture.timebase;
  RawValue head = RawValue::dictionary(
      {{"app", capture.app_id},
       {"pid", capture.pid},
       {"phone", capture.phone},
       {"simulated", capture.simulated},
       {"clock", RawValue::array({0, timebase.numerator, timebase.denominator, timebase.slept})},
       {"sample_period", capture.sample_period},
       {"span", RawValue::array({span.start, std::max(span.start, span.end)})},
       {"away", away},
       {"images", images},
       {"shared_cache", capture.shared_cache ? image_value(*capture.shared_cache) : RawValue()},
       {"sections", sections},
       {"log", log},
       {"records", records.size()}});
  add_tasks(capture, records, head);
  std::string bytes = to_json(head);
  std::erase(bytes, '\n');
  bytes.insert(0, kCaptureMagic).push_back('\n');
  return bytes.append(reinterpret_cast<const char*>(records.data()), records.size() * sizeof(Record));
}

bool is_capture(std::string_view head) { return head.starts_with(kCaptureMagic); }

Capture read_capture(std::string_view bytes) {
  if (!take_prefix(bytes, kCaptureMagic)) damaged_capture();
  const RawValue head = parse_json(take_line(bytes)).value_or(RawValue());
  Capture capture = {head["app"].text(), head["pid"].integer().value_or(0), head["phone"].text(),
                     head["simulated"].is_true()};
  if (!capture.timebase.read(head["clock"]) || bytes.size() % sizeof(Record) != 0 ||
      id_in(head["records"]) != bytes.size() / sizeof(Record))
    damaged_capture();
  capture.sample_period = std::min(time_in(head["sample_period"]), kSecond);
  capture.span = {time_in(head["span"].at(0)), time_in(head["span"].at(1))};
  std::ranges::transform(head["away"].items(), std::back_inserter(capture.away), [](const RawValue& one) {
    return Interval{time_in(one.at(0)), time_in(one.at(1))};
  });
  for (const RawValue& thread : head["threads"].items()) {
    capture.threads[id_in(thread.at(0))] = {thread.at(1).integer().value_or(-1), thread.at(2).text(),
                                            thread.at(3).is_true(), thread.at(4).is_true()};
  }
  for (const RawValue& process : head["processes"].items())
    capture.process_names[process.at(0).integer().value_or(-1)] = process.at(1).text();
  std::ranges::transform(head["images"].items(), std::back_inserter(capture.images), image_in);
  if (head["shared_cache"].is_list()) capture.shared_cache = image_in(head["shared_cache"]);
  std::ranges::transform(
      head["sections"].items(), std::back_inserter(capture.sections), [](const RawValue& one) {
        return Section{{time_in(one.at(0)), time_in(one.at(1))}, id_in(one.at(2)), one.at(3).text()};
      });
  std::ranges::transform(head["log"].items(), std::back_inserter(capture.log), [](const RawValue& one) {
    return LoggedLine{time_in(one.at(0)), id_in(one.at(1)), static_cast<std::int32_t>(id_in(one.at(2)) & 7),
                      one.at(3).text(), one.at(4).text()};
  });
  capture.records.resize(bytes.size() / sizeof(Record));
  if (!bytes.empty()) std::memcpy(static_cast<void*>(capture.records.data()), bytes.data(), bytes.size());
  if (capture.span.empty() || !std::ranges::is_sorted(capture.records, {}, &Record::ticks)) damaged_capture();
  return capture;
}

}  // namespace frameowl::kdebug
