#include "sim/android/adbd/wire.h"

#include <random>

#include "devices/wire/bytes.h"
#include "os/sockets.h"

namespace frameowl::sim::android {
namespace {

constexpr std::size_t kHeaderSize = 24;
constexpr std::size_t kMaxIncoming = 1 << 20;
// A shell packet's kind and length.
constexpr std::size_t kInnerHeader = 5;
constexpr Nanos kRetransmission = 300 * kMillisecond;

std::string encode(const Message& message) {
  std::uint32_t checksum = 0;
  for (const char byte : message.data) checksum += static_cast<std::uint8_t>(byte);
  std::string bytes = message.command;
  const std::uint64_t fields[] = {message.first, message.second, message.data.size(), checksum,
                                  ~devices::load_le(message.command)};
  for (const std::uint64_t field : fields) devices::append_le(bytes, field, 4);
  return bytes + message.data;
}

void scramble(std::string& bytes, std::size_t from, std::mt19937& random) {
  for (std::size_t i = from; i < bytes.size(); ++i) bytes[i] = static_cast<char>(random());
}

}  // namespace

std::optional<Message> Wire::take_message() {
  if (unparsed_.size() < kHeaderSize) return std::nullopt;
  devices::FieldReader fields(unparsed_, "an adb message");
  Message message{std::string(fields.take(4)), fields.u32(), fields.u32()};
  const std::size_t length = fields.u32();
  fields.u32();  // Today's servers leave the checksum out.
  if (fields.u32() != static_cast<std::uint32_t>(~devices::load_le(message.command))) {
    devices::bad_data("something else than an adb message");
  }
  devices::check_length(length, kMaxIncoming, "an adb message");
  if (fields.rest().size() < length) return std::nullopt;
  message.data = fields.take(length);
  unparsed_.erase(0, kHeaderSize + length);
  return message;
}

std::optional<Message> Wire::receive(const Deadline& deadline) {
  do {
    if (std::optional<Message> message = take_message()) return message;
  } while (stream_.read_some(unparsed_, deadline));
  return std::nullopt;
}

void Wire::spoil(Message& message) {
  const Conditions conditions = phone_.conditions();
  const std::size_t count = sent_++;
  const bool faulty =
      static_cast<double>(count) >= conditions.fault_after && conditions.fault != LinkFault::kNone;
  if (!faulty && conditions.latency_ms == 0 && conditions.loss == 0) return;
  std::mt19937 random(count);
  const bool lost = std::bernoulli_distribution(conditions.loss)(random);
  const auto delay = static_cast<Nanos>(conditions.latency_ms * kMillisecond) + (lost ? kRetransmission : 0);
  Deadline(delay, cut_).sleep();
  switch (faulty ? conditions.fault : LinkFault::kNone) {
    case LinkFault::kNone: break;
    case LinkFault::kGarbage: scramble(message.data, kInnerHeader, random); break;
    case LinkFault::kNoise: scramble(message.data, 0, random); break;
    case LinkFault::kAbsurdLength: message.data.replace(1, 4, 4, '\xFF'); break;
    case LinkFault::kHang:
      while (phone_.conditions().fault == LinkFault::kHang) Deadline(20 * kMillisecond, cut_).sleep();
      break;
    case LinkFault::kUnplug: message.data.resize(message.data.size() / 2); phone_.set_unplugged(true);
  }
}

void Wire::send(Message message) {
  const std::scoped_lock lock(sending_);
  try {
    if (message.command == "WRTE") spoil(message);
    stream_.write(encode(message), {kMaxTime, cut_});
  } catch (const LinkError&) {
    cut();
  }
}

void Wire::cut() {
  cut_->cancel();
  end_connection(stream_.descriptor());
}

}  // namespace frameowl::sim::android
