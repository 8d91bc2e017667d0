#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/message.h"
#include "base/units.h"
#include "model/live/recording.h"

namespace frameowl {

// Data that was meant to be in the trace, and is not.
struct Loss {
  enum class Kind {
    kKernelBuffer,   // a CPU's ftrace buffer was overwritten before it was read
    kSharedMemory,   // a producer could not hand its packets to the tracing service
    kBufferFull,     // a central buffer that discards filled up: the end is gone
    kBufferWrapped,  // a central ring buffer wrapped: the start is gone
    kBufferOverrun,  // one wrapped between two writes to the file: parts of the middle are gone
    kFlushFailed,    // a producer did not hand over its last data
    kStackSamples,   // the CPU profiler fell behind
    kHeapProfile,    // the heap profiler gave up or fell behind
    kCutFile,
    kDamagedData,  // packets or lines that could not be decoded
    kFailedPoll,   // a dump says that the app did not answer
    kPollsApart,   // one poll of a dump does not reach back to the one before
  };

  Kind kind = Kind::kDamagedData;
  // How many times it happened, in the unit that the recorder counts: events, packets or chunks.
  std::uint64_t count = 0;
  // Missing if the trace does not say when.
  std::optional<Interval> window;
  // The central buffer's index, for the kinds that are about one.
  std::optional<std::uint32_t> buffer;
  // For kSharedMemory and kBufferOverrun: the packets held scheduling or atrace events.
  bool of_kernel_events = false;
  // In a text file, the first line that it touches; else 0.
  std::uint64_t line = 0;
};

// The kind of its problem, and the reason of the time that it hides.
std::string_view name_of(Loss::Kind kind);

struct CentralBuffer {
  std::uint64_t size_bytes = 0;
  std::uint64_t written_bytes = 0;
};

struct RequestedSource {
  std::string name;
  std::uint32_t buffer = 0;
};

// How the run was recorded, as opposed to what happened in it.
struct Capture {
  // "perfetto" or "systrace".
  std::string format;
  bool simulated = false;
  std::string fingerprint;
  std::optional<int> android_sdk;
  // Its threads and stacks are those of Apple's kernel, and its frames those of Core Animation.
  bool is_apple = false;
  // The display's, if the file states one for the whole run.
  std::optional<Nanos> refresh_period;

  // From the config, if the trace has it.
  std::vector<RequestedSource> requested_sources;
  std::vector<std::string> atrace_categories;
  std::vector<std::string> atrace_apps;

  std::vector<CentralBuffer> buffers;
  // Uncompressed bytes in the file by data source, such as "linux.ftrace".
  std::map<std::string, std::uint64_t> source_bytes;
  std::vector<Loss> losses;
  // Events that the config asked for and the kernel lacks or refused.
  std::vector<std::string> unavailable_events;
  std::string atrace_errors;
  // Sources that are in the file and were not read, and what else was left out.
  std::vector<std::string> unread_sources;
  std::vector<Message> remarks;
  // Such as {"compilation_mode", "speed"}. Runs that differ here are not comparable.
  std::map<std::string, std::string> conditions;
  // Run::span reaches only to the last row, and the run may have lasted longer.
  bool open_ended = false;

  // Of a run that Frameowl followed live: who was recorded, by what plan, and how it ended.
  std::optional<RecordingInfo> live;
  // The file that has the bytes of Run::attachments. A temporary one lasts as long as this pointer.
  std::shared_ptr<const std::string> attachment_file;

  // Of a run of `frameowl trace`: its labels, what keeps it from passing a gate, and why it ended early.
  std::map<std::string, std::string> tags;
  std::vector<std::string> failures;
  std::string interruption;
};

}  // namespace frameowl
