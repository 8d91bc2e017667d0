#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <protozero/pbf_reader.hpp>
#include <string_view>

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

template <class Visit>
[[gnu::always_inline]] inline void for_each_field(std::string_view message, Visit&& visit) {
  for (protozero::pbf_reader reader(message.data(), message.size()); reader.next();) {
    Field field{reader.tag()};
    const protozero::pbf_wire_type type = reader.wire_type();
    if (type == protozero::pbf_wire_type::varint) {
      field.value = reader.get_uint64();
    } else if (type == protozero::pbf_wire_type::length_delimited) {
      const protozero::data_view view = reader.get_view();
      field.bytes = {view.data(), view.size()};
    } else {
      field.value = type == protozero::pbf_wire_type::fixed64 ? reader.get_fixed64() : reader.get_fixed32();
    }
    visit(field);
  }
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
  for (const char* at = field.bytes.data(); at != end;) visit(protozero::decode_varint(&at, end));
}

// The fields 1 to Last of a message, by number. One that is absent has the number 0.
template <std::size_t Last>
class Message {
 public:
  explicit Message(std::string_view bytes) {
    for_each_field(bytes, [this](const Field& field) {
      if (field.number <= Last) fields_[field.number - 1] = field;
    });
  }

  const Field& operator[](std::size_t number) const { return fields_[number - 1]; }
  bool has(std::size_t number) const { return (*this)[number].number != 0; }

 private:
  std::array<Field, Last> fields_;
};

}  // namespace frameowl::perfetto
