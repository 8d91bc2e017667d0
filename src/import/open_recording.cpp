#include "import/open_recording.h"

#include "import/unpacked_recording.h"
#include "model/live/recorded_run.h"
#include "recording/reader.h"

namespace frameowl {

Run read_streamed_recording(ByteSource& source) {
  struct Copy {
    explicit Copy(ByteSource& bytes) : file(bytes) {}
    UnpackedRecording file;
    std::string path = file.path();
  };
  const auto copy = std::make_shared<Copy>(source);
  const std::string& path = copy->path;
  try {
    Run run = run_of(recording::Reader(path).read_all());
    run.capture.attachment_file = {copy, &path};
    return run;
  } catch (const Error& error) {
    const Message cause = cause_calling_it(error, path, say("it"));
    throw Error(error.kind(), say("cannot be read as a recording: {}", cause), error.next_step());
  }
}

}  // namespace frameowl
