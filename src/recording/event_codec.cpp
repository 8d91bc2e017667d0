#include "recording/event_codec.h"

#include <protozero/pbf_reader.hpp>
#include <protozero/pbf_writer.hpp>

namespace frameowl::recording {
namespace {

using Kind = RawValue::Kind;

// Deeper than any decoder of a phone's messages goes.
constexpr int kMaxDepth = 256;
constexpr protozero::pbf_tag_type kEvent = 1;
enum EventField : protozero::pbf_tag_type {
  kSource = 1,
  kChannel,
  kSelector,
  kSequence,
  kArrival,
  kValue,
  kDecoded
};
// A value's kind is stored as its number in RawValue::Kind, so kinds may only be added at the end.
enum ValueField : protozero::pbf_tag_type { kKind = 1, kInteger, kReal, kBytes, kKey, kItem };
static_assert(static_cast<int>(Kind::kObject) == 13);

void write_value(protozero::pbf_writer& parent, protozero::pbf_tag_type field, const RawValue& value) {
  protozero::pbf_writer out(parent, field);
  out.add_uint32(kKind, static_cast<std::uint32_t>(value.kind()));
  if (value.is_true()) out.add_sint64(kInteger, 1);
  if (value.integer()) out.add_sint64(kInteger, *value.integer());
  if (value.kind() == Kind::kReal) out.add_double(kReal, *value.number());
  if (value.kind() == Kind::kDate) out.add_double(kReal, *value.unix_seconds());
  for (const std::string* bytes : {&value.text(), &value.bytes(), &value.class_name()}) {
    if (!bytes->empty()) out.add_bytes(kBytes, *bytes);
  }
  for (const RawValue& key : value.keys()) write_value(out, kKey, key);
  for (const RawValue& item : value.items()) write_value(out, kItem, item);
}

struct ValueParts {
  std::uint32_t kind = 0;
  std::int64_t integer = 0;
  double real = 0;
  std::string bytes;
  RawValue::List keys;
  RawValue::List items;
};

RawValue assemble(ValueParts parts) {
  if (parts.kind > static_cast<std::uint32_t>(Kind::kObject)) throw protozero::exception();
  const auto dictionary = [&] {
    if (parts.keys.size() != parts.items.size()) throw protozero::exception();
    return RawValue::from_columns(std::move(parts.keys), std::move(parts.items));
  };
  switch (static_cast<Kind>(parts.kind)) {
    case Kind::kNull: break;
    case Kind::kBool: return parts.integer != 0;
    case Kind::kInteger: return parts.integer;
    case Kind::kUnsigned: return RawValue::unsigned_integer(parts.integer);
    case Kind::kReal: return parts.real;
    case Kind::kText: return std::move(parts.bytes);
    case Kind::kData: return RawValue::data(std::move(parts.bytes));
    case Kind::kDate: return RawValue::date(parts.real);
    case Kind::kUuid: return RawValue::uuid(std::move(parts.bytes));
    case Kind::kReference: return RawValue::reference(parts.integer);
    case Kind::kArray: return RawValue::array(std::move(parts.items));
    case Kind::kSet: return RawValue::set(std::move(parts.items));
    case Kind::kDictionary: return dictionary();
    case Kind::kObject: return RawValue::object(std::move(parts.bytes), dictionary());
  }
  return {};
}

using protozero::tag_and_type;
constexpr auto kVarint = protozero::pbf_wire_type::varint;
constexpr auto kNested = protozero::pbf_wire_type::length_delimited;

RawValue read_value(protozero::pbf_reader in, int depth) {
  if (depth > kMaxDepth) throw protozero::exception();
  ValueParts parts;
  while (in.next()) {
    switch (in.tag_and_type()) {
      case tag_and_type(kKind, kVarint): parts.kind = in.get_uint32(); break;
      case tag_and_type(kInteger, kVarint): parts.integer = in.get_sint64(); break;
      case tag_and_type(kReal, protozero::pbf_wire_type::fixed64): parts.real = in.get_double(); break;
      case tag_and_type(kBytes, kNested): parts.bytes = in.get_bytes(); break;
      case tag_and_type(kKey, kNested): parts.keys.push_back(read_value(in.get_message(), depth + 1)); break;
      case tag_and_type(kItem, kNested):
        parts.items.push_back(read_value(in.get_message(), depth + 1));
        break;
      default: throw protozero::exception();
    }
  }
  return assemble(std::move(parts));
}

RawEvent read_event(protozero::pbf_reader in) {
  RawEvent event;
  while (in.next()) {
    switch (in.tag_and_type()) {
      case tag_and_type(kSource, kNested): event.source = in.get_string(); break;
      case tag_and_type(kChannel, kVarint): event.channel = static_cast<std::int32_t>(in.get_sint64()); break;
      case tag_and_type(kSelector, kNested): event.selector = in.get_string(); break;
      case tag_and_type(kSequence, kVarint): event.sequence = in.get_uint64(); break;
      case tag_and_type(kArrival, kVarint): event.arrival = in.get_int64(); break;
      case tag_and_type(kValue, kNested): event.value = read_value(in.get_message(), 0); break;
      case tag_and_type(kDecoded, kVarint): event.decoded = in.get_uint64() != 0; break;
      default: throw protozero::exception();
    }
  }
  if (event.arrival < 0 || event.arrival > kMaxTime) throw protozero::exception();
  return event;
}

}  // namespace

void append_event(const RawEvent& event, std::string& events) {
  protozero::pbf_writer list(events);
  protozero::pbf_writer out(list, kEvent);
  out.add_string(kSource, event.source);
  out.add_sint64(kChannel, event.channel);
  out.add_string(kSelector, event.selector);
  out.add_uint64(kSequence, event.sequence);
  out.add_int64(kArrival, event.arrival);
  out.add_bool(kDecoded, event.decoded);
  write_value(out, kValue, event.value);
}

bool for_each_event(std::string_view events, const std::function<void(const RawEvent&)>& visit) {
  try {
    protozero::pbf_reader list(events.data(), events.size());
    while (list.next()) {
      if (list.tag_and_type() != tag_and_type(kEvent, kNested)) return false;
      visit(read_event(list.get_message()));
    }
    return true;
  } catch (const protozero::exception&) {
    return false;
  }
}

}  // namespace frameowl::recording
