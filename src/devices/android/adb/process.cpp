#include "devices/android/adb/process.h"

#include "devices/wire/bytes.h"

namespace frameowl::devices::android {
namespace {

constexpr std::size_t kHeaderSize = 5;
constexpr std::size_t kMaxPacket = 1 << 20;
constexpr std::size_t kInputPiece = 4000;
// A raw screenshot of an 8K display is half of this.
constexpr std::size_t kMaxOutput = 256 << 20;

}  // namespace

std::string encode_shell_packet(ShellPacket kind, std::string_view data) {
  std::string packet(1, static_cast<char>(kind));
  append_le(packet, data.size(), 4);
  return packet += data;
}

std::optional<std::pair<ShellPacket, std::string>> take_shell_packet(std::string& bytes) {
  if (bytes.size() < kHeaderSize) return std::nullopt;
  const std::size_t length = load_le(std::string_view(bytes).substr(1, 4));
  check_length(length, kMaxPacket, say("a shell packet"));
  if (bytes.size() < kHeaderSize + length) return std::nullopt;
  std::pair packet(static_cast<ShellPacket>(bytes[0]), bytes.substr(kHeaderSize, length));
  bytes.erase(0, kHeaderSize + length);
  return packet;
}

void Process::write(std::string_view input, const Deadline& deadline) {
  std::string packets;
  for (std::size_t at = 0; at < input.size(); at += kInputPiece) {
    packets += encode_shell_packet(ShellPacket::kStdin, input.substr(at, kInputPiece));
  }
  stream_.write(packets, deadline);
}

void Process::close_input(const Deadline& deadline) {
  stream_.write(encode_shell_packet(ShellPacket::kCloseStdin, ""), deadline);
}

bool Process::read(const Deadline& deadline) {
  if (ended_) return true;
  if (!stream_.read_some(unparsed_, deadline)) return false;
  while (const auto packet = take_shell_packet(unparsed_)) {
    const auto& [kind, data] = *packet;
    if (kind == ShellPacket::kStdout) {
      output_.out += data;
    } else if (kind == ShellPacket::kStderr) {
      output_.err += data;
    } else if (kind == ShellPacket::kExit && data.size() == 1) {
      output_.status = static_cast<std::uint8_t>(data[0]);
      ended_ = true;
    } else {
      bad_data(say("a shell packet of an unknown kind"));
    }
  }
  check_length(output_.out.size() + output_.err.size(), kMaxOutput, say("a command's output"));
  return true;
}

Output Process::finish(const Deadline& deadline) {
  while (read(deadline), !ended_) deadline.check(stream_.peer());
  return std::move(output_);
}

}  // namespace frameowl::devices::android
