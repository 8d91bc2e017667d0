#include "workflows/open_recording.h"

#include <fmt/core.h>

#include <fstream>

#include "base/temporary_folder.h"
#include "recording/reader.h"

namespace frameowl {
namespace {

constexpr std::size_t kBlockBytes = std::size_t{1} << 20;

Trace trace_around(std::shared_ptr<const Recording> recording) {
  const Subject& subject = recording->info.subject;
  Trace trace;
  trace.capture.format = "recording";
  trace.capture.simulated = subject.simulated;
  const bool has_both = !subject.model.empty() && !subject.os.empty();
  trace.capture.fingerprint = fmt::format("{}{}{}", subject.model, has_both ? ", " : "", subject.os);
  trace.span.end = recording->info.duration;
  if (!recording->ticks.empty()) trace.span.end = std::max(trace.span.end, recording->ticks.back());
  if (!recording->frames.empty()) trace.span.end = std::max(trace.span.end, recording->frames.back().time);
  trace.recording = std::move(recording);
  return trace;
}

void copy_to_file(ByteSource& source, const std::string& path) {
  std::ofstream file(path, std::ios::binary);
  std::string block(kBlockBytes, '\0');
  for (std::size_t count = 0; file && (count = source.read(block)) > 0;)
    file.write(block.data(), static_cast<std::streamsize>(count));
  file.close();
  if (!file) {
    throw Error(Error::Kind::kOutput, "cannot be copied to the temporary folder",
                "Free some space there, or unpack the recording and give its path.");
  }
}

}  // namespace

Trace trace_of(Recording recording) {
  return trace_around(std::make_shared<Recording>(std::move(recording)));
}

Trace read_streamed_recording(ByteSource& source) {
  struct Copy {
    TemporaryFolder folder;
    Recording recording;
  };
  const auto copy = std::make_shared<Copy>();
  const std::string path = copy->folder.path("recording.frameowl");
  copy_to_file(source, path);
  try {
    copy->recording = recording::Reader(path).read_all();
  } catch (const Error& error) {
    std::string cause = error.what();
    if (const std::size_t at = cause.find(path); at != std::string::npos)
      cause.replace(at, path.size(), "it");
    throw Error(error.kind(), "cannot be read as a recording: " + cause, error.next_step());
  }
  return trace_around({copy, &copy->recording});
}

}  // namespace frameowl
