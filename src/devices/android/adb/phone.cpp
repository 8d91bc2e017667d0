#include "devices/android/adb/phone.h"

#include <fmt/core.h>

#include "base/wall_clock.h"
#include "devices/android/adb/faults.h"
#include "devices/wire/bytes.h"

namespace frameowl::devices::android {
namespace {

constexpr std::size_t kMaxPiece = 64 << 10;

std::string sync_header(std::string_view id, std::uint32_t number) {
  std::string header(id);
  append_le(header, number, 4);
  return header;
}

std::string sync_message(std::string_view id, std::string_view data) {
  return sync_header(id, data.size()) += data;
}

// Returns the data of a DATA message, and nothing for `last`.
std::optional<std::string> read_sync(Stream& stream, const Deadline& deadline, std::string_view last,
                                     const std::string& path) {
  const std::string id = stream.read(4, deadline);
  const std::size_t length = load_le(stream.read(4, deadline));
  if (id == last) return std::nullopt;
  if (id != "DATA" && id != "FAIL") bad_data("an unknown answer about a file");
  check_length(length, kMaxPiece, "a piece of a file");
  std::string data = stream.read(length, deadline);
  if (id == "FAIL") throw LinkError(kRefused, fmt::format("the phone refused {}: {}", path, data));
  return data;
}

}  // namespace

Attachment Phone::attachment() const { return choose_attachment(list_phones(options_), serial_); }

Process Phone::start(std::string_view command) const {
  return Process(open_service(options_, serial_, fmt::format("shell,v2,raw:{}", command)));
}

Output Phone::run(std::string_view command, std::string_view input) const {
  Process process = start(command);
  const Deadline deadline = options_.patience.deadline();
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
  stream.write(sync_message("RECV", path), options_.patience.deadline());
  while (const auto piece = read_sync(stream, options_.patience.deadline(), "DONE", path)) take_piece(*piece);
}

void Phone::push(const std::string& path, std::string_view bytes, int mode) const {
  constexpr int kRegularFile = 0100000;
  const Patience& patience = options_.patience;
  Stream stream = open_service(options_, serial_, "sync:");
  stream.write(sync_message("SEND", fmt::format("{},{}", path, kRegularFile | mode)), patience.deadline());
  for (std::size_t at = 0; at < bytes.size(); at += kMaxPiece) {
    stream.write(sync_message("DATA", bytes.substr(at, kMaxPiece)), patience.deadline());
  }
  stream.write(sync_header("DONE", unix_now() / kSecond), patience.deadline());
  if (read_sync(stream, patience.deadline(), "OKAY", path)) bad_data("a file in answer to one");
}

}  // namespace frameowl::devices::android
