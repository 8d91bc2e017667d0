#include "import/unpacked_recording.h"

#include <filesystem>
#include <fstream>

#include "base/naming_errors.h"
#include "base/unpack.h"
#include "catalog/language.h"
#include "os/input_file.h"
#include "recording/reader.h"

namespace frameowl {
namespace {

bool starts_as_recording(ByteSource& source) {
  constexpr std::size_t kSignatureBytes = 100;
  return recording::looks_like_recording(source.peek(kSignatureBytes));
}

}  // namespace

Message cause_calling_it(const Error& error, const std::string& path, const Message& name) {
  const auto in = [&](catalog::Language language) {
    std::string cause = catalog::spelled(error.cause(), language);
    if (const std::size_t at = cause.find(path); at != std::string::npos)
      cause.replace(at, path.size(), catalog::spelled(name, language));
    return Message(cause);
  };
  return Message::from_patterns("{0}", "{1}",
                                {in(catalog::Language::kEnglish), in(catalog::Language::kChinese)});
}

bool is_plain_recording(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored) &&
         naming_errors(path, [&] { return starts_as_recording(*open_file(path)); });
}

UnpackedRecording::UnpackedRecording(std::string path) : path_(std::move(path)) {
  if (is_plain_recording(path_)) return;
  naming_errors(input_name(path_), [&] {
    const std::unique_ptr<ByteSource> source = unpack(open_file(path_));
    if (!starts_as_recording(*source))
      throw Error(Error::Kind::kInput, say("is not a recording"),
                  say("Give a file that `frameowl record` made."));
    copy(*source);
  });
}

void UnpackedRecording::copy(ByteSource& unpacked) {
  path_ = folder_.emplace().path("recording.frameowl");
  std::ofstream file(std::filesystem::path(path_), std::ios::binary);
  std::string block(std::size_t{1} << 20, '\0');
  for (std::size_t count = 0; file && (count = unpacked.read(block)) > 0;)
    file.write(block.data(), static_cast<std::streamsize>(count));
  file.close();
  if (!file) {
    throw Error(Error::Kind::kOutput, say("cannot be copied to the temporary folder"),
                say("Free some space there, or unpack the recording and give its path."));
  }
}

}  // namespace frameowl
