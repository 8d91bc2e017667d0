#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "sim/perfetto_writer/encoding.h"

namespace frameowl::perfetto::writer {

// A protobuf message. It refers to its encoding, which must outlive it.
class Message {
 public:
  explicit Message(const Encoding& encoding) : encoding_(&encoding) {}

  // An empty message with the same encoding.
  Message child() const { return Message(*encoding_); }

  Message& number(std::uint32_t field, std::int64_t value);
  Message& real(std::uint32_t field, double value);
  Message& text(std::uint32_t field, std::string_view value);
  Message& packed(std::uint32_t field, std::span<const std::int64_t> values);
  Message& message(std::uint32_t field, const Message& value);

  // The fields as they were added.
  const std::string& bytes() const { return bytes_; }

 private:
  void add_nested(std::uint32_t field, std::string_view bytes);

  const Encoding* encoding_;
  std::string bytes_;
};

}  // namespace frameowl::perfetto::writer
