#include "devices/wire/json.h"

#include <nlohmann/json.hpp>

#include "devices/wire/bytes.h"

namespace frameowl::devices {
namespace {

using Json = nlohmann::ordered_json;
using Kind = RawValue::Kind;

RawValue to_value(const Json& json) {
  if (json.is_boolean()) return json.get<bool>();
  if (json.is_number_float()) return json.get<double>();
  if (json.is_number_unsigned() && json.get<std::uint64_t>() > INT64_MAX) {
    return RawValue::unsigned_integer(json.get<std::uint64_t>());
  }
  if (json.is_number()) return json.get<std::int64_t>();
  if (json.is_string()) return json.get<std::string>();
  if (json.is_null()) return {};
  RawValue result = json.is_array() ? RawValue::array() : RawValue::dictionary();
  for (auto item = json.begin(); item != json.end(); ++item) {
    json.is_array() ? result.push(to_value(*item)) : result.add(item.key(), to_value(*item));
  }
  return result;
}

Json from_value(const RawValue& value) {
  switch (value.kind()) {
    case Kind::kNull: return nullptr;
    case Kind::kBool: return value.is_true();
    case Kind::kInteger:
    case Kind::kReference: return *value.integer();
    case Kind::kUnsigned: return static_cast<std::uint64_t>(*value.integer());
    case Kind::kReal: return *value.number();
    case Kind::kText: return value.text();
    case Kind::kData:
    case Kind::kUuid: return {{"$data", value.bytes().size()}};
    case Kind::kDate: return {{"$date", *value.unix_seconds()}};
    default: break;
  }
  Json json = value.is_list() ? Json::array() : Json::object();
  if (value.kind() == Kind::kObject) json["$class"] = value.class_name();
  for (std::size_t i = 0; i < value.items().size(); ++i) {
    if (value.is_list()) {
      json.push_back(from_value(value.at(i)));
    } else {
      const RawValue& key = value.keys()[i];
      json[key.kind() == Kind::kText ? key.text() : to_json(key)] = from_value(value.at(i));
    }
  }
  return json;
}

}  // namespace

std::optional<RawValue> parse_json(std::string_view text) {
  bool too_deep = false;
  const auto keep = [&](int depth, Json::parse_event_t, Json&) {
    too_deep = too_deep || depth > kMaxNesting;
    return !too_deep;
  };
  const Json json = Json::parse(text, keep, /*allow_exceptions=*/false);
  if (too_deep || json.is_discarded()) return std::nullopt;
  return to_value(json);
}

std::string to_json(const RawValue& value) {
  return from_value(value).dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace frameowl::devices
