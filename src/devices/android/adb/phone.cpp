#include "devices/android/adb/phone.h"

#include <fmt/core.h>

#include "devices/android/adb/faults.h"
#include "devices/wire/bytes.h"

namespace frameowl::devices::android {
namespace {

constexpr std::size_t kMaxPiece = 64 << 10;

// Returns the data of a DATA message, and nothing at the file's end.
std::optional<std::string> read_piece(Stream& stream, const Deadline& deadline, const std::string& path) {
  const std::string id = stream.read(4, deadline);
  const std::size_t length = load_le(stream.read(4, deadline));
  if (id == "DONE") return std::nullopt;
  if (id != "DATA" && id != "FAIL") bad_data(say("an unknown answer about a file"));
  check_length(length, kMaxPiece, say("a piece of a file"));
  std::string data = stream.read(length, deadline);
  if (id == "FAIL") throw LinkError(kRefused, say("the phone refused {}: {}", path, data));
  return data;
}

}  // namespace

Attachment Phone::attachment() const { return choose_attachment(list_phones(options_), serial_); }

Process Phone::start(std::string_view command) const {
  return Process(open_service(options_, serial_, fmt::format("shell,v2,raw:{}", command)));
}

Output Phone::run(std::string_view command, std::string_view input) const {
  Process process = start(command);
  const Deadline deadline = options_.wait_limit.deadline();
  try {
    process.write(input, deadline);
    process.close_input(deadline);
  } catch (const LinkError& error) {
    // A command may end without reading its input. Its output is still there.
    if (!error.is(kDisconnected)) throw;
  }
  return process.finish(deadline);
}

void Phone::pull(const std::string& path, const std::function<void(std::string_view)>& take_piece) const {
  Stream stream = open_service(options_, serial_, "sync:");
  std::string request = "RECV";
  append_le(request, path.size(), 4);
  stream.write(request + path, options_.wait_limit.deadline());
  while (const auto piece = read_piece(stream, options_.wait_limit.deadline(), path)) take_piece(*piece);
}

}  // namespace frameowl::devices::android
