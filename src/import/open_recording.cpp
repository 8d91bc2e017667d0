#include "import/open_recording.h"

#include <fmt/core.h>

#include "import/unpacked_recording.h"
#include "recording/reader.h"

namespace frameowl {
namespace {

Run trace_around(std::shared_ptr<const Recording> recording) {
  const Subject& subject = recording->info.subject;
  Run trace;
  trace.capture.format = "recording";
  trace.capture.simulated = subject.simulated;
  const bool has_both = !subject.model.empty() && !subject.os.empty();
  trace.capture.fingerprint = fmt::format("{}{}{}", subject.model, has_both ? ", " : "", subject.os);
  trace.span.end = recording->info.duration;
  if (!recording->ticks.empty()) trace.span.end = std::max(trace.span.end, recording->ticks.back());
  if (!recording->frames.empty()) trace.span.end = std::max(trace.span.end, recording->frames.back().time);
  for (const Mark& mark : recording->marks) {
    if (mark.kind == "layer") trace.strings.intern(mark.text);
  }
  trace.recording = std::move(recording);
  return trace;
}

}  // namespace

Run trace_of(Recording recording) { return trace_around(std::make_shared<Recording>(std::move(recording))); }

Run read_streamed_recording(ByteSource& source) {
  struct Copy {
    explicit Copy(ByteSource& bytes) : file(bytes) {}
    UnpackedRecording file;
    Recording recording;
  };
  const auto copy = std::make_shared<Copy>(source);
  const std::string& path = copy->file.path();
  try {
    copy->recording = recording::Reader(path).read_all();
  } catch (const Error& error) {
    const Message cause = cause_calling_it(error, path, say("it"));
    throw Error(error.kind(), say("cannot be read as a recording: {}", cause), error.next_step());
  }
  return trace_around({copy, &copy->recording});
}

}  // namespace frameowl
