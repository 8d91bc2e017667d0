#include "import/unpacked_recording.h"

#include <filesystem>
#include <fstream>

#include "base/naming_errors.h"
#include "base/unpack.h"
#include "os/input_file.h"
#include "recording/live_file.h"

namespace frameowl {
namespace {

bool starts_as_database(ByteSource& source) {
  constexpr std::string_view kMagic = "SQLite format 3";
  return source.peek(kMagic.size()).starts_with(kMagic);
}

}  // namespace

bool is_plain_recording(const std::string& path) {
  // This process may be its writer, and closing another descriptor of it would drop SQLite's locks.
  if (recording::is_running(path)) return true;
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored) &&
         naming_errors(path, [&] { return starts_as_database(*open_file(path)); });
}

UnpackedRecording::UnpackedRecording(std::string path) : path_(std::move(path)) {
  if (is_plain_recording(path_)) return;
  naming_errors(std::string(path_ == "-" ? "standard input" : path_), [&] {
    const std::unique_ptr<ByteSource> source = unpack(open_file(path_));
    if (!starts_as_database(*source))
      throw Error(Error::Kind::kInput, "is not a recording", "Give a file that `frameowl record` made.");
    copy(*source);
  });
}

void UnpackedRecording::copy(ByteSource& unpacked) {
  path_ = folder_.emplace().path("recording.frameowl");
  std::ofstream file(path_, std::ios::binary);
  std::string block(std::size_t{1} << 20, '\0');
  for (std::size_t count = 0; file && (count = unpacked.read(block)) > 0;)
    file.write(block.data(), static_cast<std::streamsize>(count));
  file.close();
  if (!file) {
    throw Error(Error::Kind::kOutput, "cannot be copied to the temporary folder",
                "Free some space there, or unpack the recording and give its path.");
  }
}

}  // namespace frameowl
