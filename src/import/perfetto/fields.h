#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <protozero/types.hpp>
#include <protozero/varint.hpp>
#include <string_view>
#include <utility>

// Protobuf fields by number. Malformed bytes throw protozero::exception; a field of another type than
// expected reads as 0 or as empty. The numbers are those of Perfetto's protos/perfetto/trace.
namespace frameowl::perfetto {

struct Field {
  std::uint32_t number = 0;
  std::uint64_t value = 0;
  // Its data() is null unless the field is length-delimited.
  std::string_view bytes;

  std::int32_t int32() const { return static_cast<std::int32_t>(value); }
  std::uint32_t uint32() const { return static_cast<std::uint32_t>(value); }
  std::int64_t int64() const { return static_cast<std::int64_t>(value); }
  double as_double() const { return std::bit_cast<double>(value); }
  bool flag() const { return value != 0; }
};

// The value and the size of a fixed-size field at the start of `bytes`.
inline std::pair<std::uint64_t, std::size_t> read_fixed(protozero::pbf_wire_type type,
                                                        std::string_view bytes) {
  if (type != protozero::pbf_wire_type::fixed64 && type != protozero::pbf_wire_type::fixed32) {
    throw protozero::unknown_pbf_wire_type_exception();
  }
  const std::size_t size = type == protozero::pbf_wire_type::fixed64 ? 8 : 4;
  if (bytes.size() < size) throw protozero::end_of_buffer_exception();
  std::uint64_t value = 0;
  for (std::size_t i = 0; i < size; ++i)
    value |= std::uint64_t{static_cast<unsigned char>(bytes[i])} << 8 * i;
  return {value, size};
}

// protozero's decode_varint, with the short numbers that fill a trace decoded in line and without branches.
[[gnu::always_inline]] inline std::uint64_t read_varint(const char*& at, const char* end) {
  if (at != end && static_cast<signed char>(*at) >= 0) return static_cast<unsigned char>(*at++);
  if (end - at >= 8 && std::endian::native == std::endian::little) {
    std::uint64_t word = 0;
    std::memcpy(&word, at, sizeof word);
    if (const std::uint64_t last_bytes = ~word & 0x8080808080808080; last_bytes != 0) {
      at += std::countr_zero(last_bytes) / 8 + 1;
      word &= last_bytes ^ (last_bytes - 1);
      word = (word & 0x007F007F007F007F) | (word & 0x7F007F007F007F00) >> 1;
      word = (word & 0x00003FFF00003FFF) | (word & 0x3FFF00003FFF0000) >> 2;
      return (word & 0x000000000FFFFFFF) | (word & 0x0FFFFFFF00000000) >> 4;
    }
  }
  const char* position = at;
  const std::uint64_t value = protozero::decode_varint(&position, end);
  at = position;
  return value;
}

// The field at `at`, which it moves past.
[[gnu::always_inline]] inline Field read_field(const char*& at, const char* end) {
  const std::uint64_t tag = read_varint(at, end);
  Field field{static_cast<std::uint32_t>(tag >> 3)};
  if (field.number == 0) throw protozero::invalid_tag_exception();
  const auto type = static_cast<protozero::pbf_wire_type>(tag & 7);
  if (type == protozero::pbf_wire_type::varint) {
    field.value = read_varint(at, end);
  } else if (type == protozero::pbf_wire_type::length_delimited) {
    const std::uint64_t size = read_varint(at, end);
    if (size > static_cast<std::uint64_t>(end - at)) throw protozero::end_of_buffer_exception();
    field.bytes = {at, size};
    at += size;
  } else {
    const auto [value, size] = read_fixed(type, {at, end});
    field.value = value;
    at += size;
  }
  return field;
}

template <class Visit>
[[gnu::always_inline]] inline void for_each_field(std::string_view message, Visit&& visit) {
  const char* const end = message.data() + message.size();
  for (const char* at = message.data(); at != end;) visit(read_field(at, end));
}

// Visits the occurrences of one repeated field.
template <class Visit>
void for_each_field(std::string_view message, std::uint32_t number, Visit&& visit) {
  for_each_field(message, [&](const Field& field) {
    if (field.number == number) visit(field);
  });
}

// Visits the values of one occurrence of a repeated number, packed or not.
template <class Visit>
void for_each_value(const Field& field, Visit&& visit) {
  if (field.bytes.data() == nullptr) return visit(field.value);
  const char* const end = field.bytes.data() + field.bytes.size();
  for (const char* at = field.bytes.data(); at != end;) visit(read_varint(at, end));
}

// The fields 1 to Last of a message, by number. One that is absent has the number 0.
template <std::size_t Last>
class Message {
 public:
  [[gnu::always_inline]] explicit Message(std::string_view bytes) {
    for_each_field(bytes, [this](const Field& field) {
      if (field.number > Last) return;
      // Member by member: copying the whole would wait for the stores that built it.
      values_[field.number - 1] = field.bytes.data() != nullptr ? field.bytes.size() : field.value;
      data_[field.number - 1] = field.bytes.data();
      present_ |= std::uint64_t{1} << (field.number - 1);
    });
  }

  Field operator[](std::size_t number) const {
    if (!has(number)) return {};
    const auto tag = static_cast<std::uint32_t>(number);
    const char* const data = data_[number - 1];
    return data != nullptr ? Field{tag, 0, {data, values_[number - 1]}} : Field{tag, values_[number - 1]};
  }
  bool has(std::size_t number) const { return (present_ >> (number - 1) & 1) != 0; }

 private:
  static_assert(Last <= 64);

  // Only those of present fields are set; clearing them all costs more than reading a small message.
  std::array<std::uint64_t, Last> values_;
  std::array<const char*, Last> data_;
  std::uint64_t present_ = 0;
};

}  // namespace frameowl::perfetto
