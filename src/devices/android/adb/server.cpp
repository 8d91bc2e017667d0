#include "devices/android/adb/server.h"

#include <fmt/core.h>

#include "base/text.h"
#include "devices/android/adb/faults.h"
#include "devices/android/adb/server_socket.h"

namespace frameowl::devices::android {
namespace {

constexpr std::size_t kMaxRequest = 0xFFFF;

std::string read_text(Stream& stream, const Deadline& deadline) {
  const std::optional<std::size_t> length = to_number<std::size_t>(stream.read(4, deadline), 16);
  if (!length) throw LinkError(kNoServer, say("the adb server's answer is damaged"));
  return stream.read(*length, deadline);
}

[[noreturn]] void throw_refusal(const std::string& text) {
  const auto says = [&](std::string_view words) { return text.find(words) != std::string::npos; };
  if (says("unauthorized") || says("authorizing")) require_ready({.state = "unauthorized"});
  if (says("offline") || says("connecting")) require_ready({.state = "offline"});
  if (says("permissions")) require_ready({.state = "no permissions"});
  if (says("not found") || says("no devices"))
    throw LinkError(kNoPhone, say("the phone is no longer attached"));
  if (text == "closed") throw LinkError(kDisconnected, say("the phone closed the connection"));
  throw LinkError(kRefused, say("the adb server refused: {}", text.substr(0, text.find('\n'))));
}

void request(Stream& stream, std::string_view text, const Deadline& deadline) {
  if (text.size() > kMaxRequest) {
    throw Error(Error::Kind::kUsage, say("a command for the phone is longer than adb's 65,535 bytes"),
                say("Use shorter names."));
  }
  stream.write(fmt::format("{:04x}{}", text.size(), text), deadline);
  const std::string verdict = stream.read(4, deadline);
  if (verdict == "FAIL") throw_refusal(read_text(stream, deadline));
  if (verdict != "OKAY")
    throw LinkError(kNoServer, say("something else than adb listens on the adb server's port"));
}

// A serial may hold spaces, and "no permissions" is followed by a sentence, so the state is found by name.
std::optional<Attachment> parse_attachment(std::string_view line) {
  constexpr std::string_view kStates[] = {"device",     "offline",  "unauthorized", "authorizing",
                                          "connecting", "recovery", "rescue",       "sideload",
                                          "bootloader", "host",     "unknown",      "detached"};
  const std::vector<std::string_view> words = words_of(line);
  for (std::size_t i = 1; i < words.size(); ++i) {
    const bool denied = words[i] == "no" && i + 1 < words.size() && words[i + 1] == "permissions";
    if (!denied && std::find(std::begin(kStates), std::end(kStates), words[i]) == std::end(kStates)) continue;
    Attachment phone{std::string(words[0].begin(), words[i - 1].end()),
                     std::string(denied ? "no permissions" : words[i])};
    phone.wifi =
        phone.serial.find(':') != std::string::npos || phone.serial.find("._adb") != std::string::npos;
    while (++i < words.size()) {
      if (words[i].starts_with("model:")) phone.model = words[i].substr(6);
    }
    std::replace(phone.model.begin(), phone.model.end(), '_', ' ');
    return phone;
  }
  return std::nullopt;
}

}  // namespace

std::vector<Attachment> parse_attachments(std::string_view text) {
  std::vector<Attachment> phones;
  for (const std::string_view line : lines_of(text)) {
    if (auto phone = parse_attachment(line)) phones.push_back(std::move(*phone));
  }
  return phones;
}

std::vector<Attachment> list_phones(const AdbOptions& options) {
  return parse_attachments(ask_server(options, "host:devices-l"));
}

Attachment choose_attachment(const std::vector<Attachment>& attachments, const std::string& serial) {
  for (const Attachment& attachment : attachments) {
    if (attachment.serial == serial) return attachment;
  }
  throw LinkError(kNoPhone, serial.empty() ? say("no Android phone is attached")
                                           : say("the Android phone {} is not attached", serial));
}

void require_ready(const Attachment& attachment) {
  const std::string& state = attachment.state;
  if (state == "device") return;
  if (state == "unauthorized" || state == "authorizing") {
    throw LinkError(kUnauthorized, say("the phone has not allowed this computer to debug it"));
  }
  if (state == "no permissions")
    throw LinkError(kNoPermissions, say("this user may not open the phone's USB device"));
  if (state == "offline" || state == "connecting" || state == "detached") {
    throw LinkError(kOffline, say("the phone does not answer adb"));
  }
  throw LinkError(kNotBooted, say("the phone is in {} mode", state));
}

std::string ask_server(const AdbOptions& options, std::string_view text) {
  Stream stream = connect_to_server(options);
  const Deadline deadline = options.wait_limit.deadline();
  request(stream, text, deadline);
  return read_text(stream, deadline);
}

Stream open_service(const AdbOptions& options, const std::string& serial, std::string_view service) {
  Stream stream = connect_to_server(options);
  const Deadline deadline = options.wait_limit.deadline();
  request(stream, "host:transport:" + serial, deadline);
  stream.rename(say("the phone"));
  request(stream, service, deadline);
  return stream;
}

}  // namespace frameowl::devices::android
