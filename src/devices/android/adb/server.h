#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "devices/wire/stream.h"
#include "os/sockets.h"

// The adb server, which owns the cables and is shared with the user's other tools.
namespace frameowl::devices::android {

struct AdbOptions {
  // ADB_SERVER_SOCKET, ANDROID_ADB_SERVER_ADDRESS, ANDROID_ADB_SERVER_PORT and ANDROID_SERIAL, as adb reads
  // them.
  static AdbOptions from_environment();

  // tcp:PORT, tcp:HOST:PORT or localfilesystem:PATH.
  std::string server = "tcp:5037";
  // Whether to start a server of this host when none listens, as adb does. FRAMEOWL_START_ADB=0 turns it off.
  bool may_start = true;
  // The phone that the user's environment chooses, if any.
  std::string preferred_serial;
  WaitLimit wait_limit;
};

// The path of adb, on PATH or in the Android SDK. Throws kNoAdb.
std::string find_adb();

// One line of `adb devices -l`.
struct Attachment {
  std::string serial;
  // "device" when ready; else such as "unauthorized", "offline", "no permissions" or "recovery".
  std::string state;
  std::string model;
  bool wifi = false;
};

std::vector<Attachment> parse_attachments(std::string_view text);

// Every phone that the server knows, ready or not. Throws kNoAdb or kNoServer.
std::vector<Attachment> list_phones(const AdbOptions& options);

// Throws kNoPhone if it is not among them.
Attachment choose_attachment(const std::vector<Attachment>& attachments, const std::string& serial);

// Throws the fault that its state stands for.
void require_ready(const Attachment& attachment);

// Asks the server itself, as with "host:version" or "host:connect:127.0.0.1:5555", and returns its answer.
std::string ask_server(const AdbOptions& options, std::string_view text);

// A connection to one service of a phone, such as "sync:".
Stream open_service(const AdbOptions& options, const std::string& serial, std::string_view service);

}  // namespace frameowl::devices::android
