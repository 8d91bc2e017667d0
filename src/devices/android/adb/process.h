#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "devices/wire/stream.h"

namespace frameowl::devices::android {

struct Output {
  // 128 + the signal for a command that was killed.
  int status = 0;
  std::string out;
  std::string err;

  bool ok() const { return status == 0; }
};

// A packet of adb's shell protocol, version 2.
enum class ShellPacket : char { kStdin = 0, kStdout = 1, kStderr = 2, kExit = 3, kCloseStdin = 4 };

std::string encode_shell_packet(ShellPacket kind, std::string_view data);

// Takes the first packet off `bytes`, if all of it is there.
std::optional<std::pair<ShellPacket, std::string>> take_shell_packet(std::string& bytes);

// A command that runs on the phone. The phone sends it SIGHUP when this is destroyed, or the link is lost.
class Process {
 public:
  explicit Process(Stream stream) : stream_(std::move(stream)) {}

  void write(std::string_view input, const Deadline& deadline);
  void close_input(const Deadline& deadline);

  // Adds what the command wrote to output(). False if the time ran out first. Throws if the link is lost.
  bool read(const Deadline& deadline);
  bool ended() const { return ended_; }
  Output& output() { return output_; }
  // Reads to the end. Throws if the time runs out.
  Output finish(const Deadline& deadline);

 private:
  Stream stream_;
  std::string unparsed_;
  Output output_;
  bool ended_ = false;
};

}  // namespace frameowl::devices::android
