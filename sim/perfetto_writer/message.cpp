#include "sim/perfetto_writer/message.h"

#include <map>
#include <protozero/pbf_reader.hpp>
#include <protozero/pbf_writer.hpp>

namespace frameowl::perfetto::writer {
namespace {

constexpr std::size_t kPaddedLengthBytes = 4;

// One of each wire type, with numbers that Perfetto does not use.
std::string with_unknown_fields(std::string bytes) {
  protozero::pbf_writer out(bytes);
  out.add_int64(7001, -1);
  out.add_fixed32(7002, 0x0A0A0A0A);
  out.add_fixed64(7003, 0x0A0A0A0A0A0A0A0A);
  out.add_string(7004, "\n\xff not a message");
  return bytes;
}

// The values of a repeated field keep their order, which has a meaning.
std::string shuffled(std::string_view bytes, std::uint64_t seed) {
  constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
  const std::uint64_t multiplier = ((seed + bytes.size()) * kGoldenRatio) | 1;
  std::map<std::uint64_t, std::string> by_rank;
  protozero::pbf_reader in(bytes.data(), bytes.size());
  for (const char* start = bytes.data(); in.next(); start = in.data().data()) {
    std::string& values = by_rank[in.tag() * multiplier];
    in.skip();
    values.append(start, in.data().data());
  }
  std::string out;
  for (const auto& [rank, values] : by_rank) out += values;
  return out;
}

}  // namespace

Message& Message::number(std::uint32_t field, std::int64_t value) {
  char buffer[2 * protozero::max_varint_length];
  int size = protozero::add_varint_to_buffer(buffer, field << 3);
  size += protozero::add_varint_to_buffer(buffer + size, value);
  bytes_.append(buffer, size);
  return *this;
}

Message& Message::real(std::uint32_t field, double value) {
  protozero::pbf_writer(bytes_).add_double(field, value);
  return *this;
}

Message& Message::text(std::uint32_t field, std::string_view value) {
  char buffer[2 * protozero::max_varint_length];
  int size = protozero::add_varint_to_buffer(buffer, field << 3 | 2);
  size += protozero::add_varint_to_buffer(buffer + size, value.size());
  bytes_.append(buffer, size).append(value);
  return *this;
}

Message& Message::packed(std::uint32_t field, std::span<const std::int64_t> values) {
  std::string column(values.size() * protozero::max_varint_length, 0);
  char* end = column.data();
  for (const std::int64_t value : values) end += protozero::add_varint_to_buffer(end, value);
  if (!values.empty()) add_nested(field, {column.data(), end});
  return *this;
}

Message& Message::message(std::uint32_t field, const Message& value) {
  if (!encoding_->unknown_fields && !encoding_->field_order) {
    add_nested(field, value.bytes_);
    return *this;
  }
  const std::string bytes = encoding_->unknown_fields ? with_unknown_fields(value.bytes_) : value.bytes_;
  add_nested(field, encoding_->field_order ? shuffled(bytes, *encoding_->field_order) : bytes);
  return *this;
}

void Message::add_nested(std::uint32_t field, std::string_view bytes) {
  if (!encoding_->padded_lengths) {
    text(field, bytes);
    return;
  }
  protozero::add_varint_to_buffer(&bytes_, field << 3 | 2);
  for (std::size_t byte = 0; byte < kPaddedLengthBytes; ++byte) {
    const std::size_t more = byte + 1 < kPaddedLengthBytes ? 0x80 : 0;
    bytes_ += static_cast<char>((bytes.size() >> (7 * byte) & 0x7F) | more);
  }
  bytes_.append(bytes);
}

}  // namespace frameowl::perfetto::writer
