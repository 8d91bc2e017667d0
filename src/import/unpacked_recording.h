#pragma once

#include <optional>
#include <string>

#include "base/byte_source.h"
#include "base/error.h"
#include "os/temporary_folder.h"

namespace frameowl {

// The error's cause, with `name` in place of the path of a copy that the user never saw.
Message cause_calling_it(const Error& error, const std::string& path, const Message& name);

// Whether the file is a recording that can be read where it lies.
bool is_plain_recording(const std::string& path);

// A recording is not read from front to back, so one that is packed or piped gets a temporary copy.
class UnpackedRecording {
 public:
  // "-" is standard input. Throws for any other kind of file.
  explicit UnpackedRecording(std::string path);
  explicit UnpackedRecording(ByteSource& unpacked) { copy(unpacked); }

  const std::string& path() const { return path_; }

 private:
  void copy(ByteSource& unpacked);

  std::string path_;
  std::optional<TemporaryFolder> folder_;
};

}  // namespace frameowl
