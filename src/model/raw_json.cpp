#include "model/raw_json.h"

#include <nlohmann/json.hpp>

namespace frameowl {
namespace {

using ParsedJson = nlohmann::ordered_json;

RawValue value_of_parsed(const ParsedJson& json) {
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
    json.is_array() ? result.push(value_of_parsed(*item)) : result.add(item.key(), value_of_parsed(*item));
  }
  return result;
}

// With a point even if it is whole, so that it is read back as a real.
Json real_json(double number) {
  const Json json(number);
  const bool looks_whole = json.text().find_first_not_of("-0123456789") == std::string::npos;
  return looks_whole ? Json::raw(json.text() + ".0") : json;
}

}  // namespace

std::optional<RawValue> parse_json(std::string_view text) {
  constexpr int kDeepest = 64;
  bool too_deep = false;
  const auto keep = [&](int depth, ParsedJson::parse_event_t, ParsedJson&) {
    too_deep = too_deep || depth > kDeepest;
    return !too_deep;
  };
  const ParsedJson json = ParsedJson::parse(text, keep, /*allow_exceptions=*/false);
  if (too_deep || json.is_discarded()) return std::nullopt;
  return value_of_parsed(json);
}

Json json_of(const RawValue& value) {
  using Kind = RawValue::Kind;
  switch (value.kind()) {
    case Kind::kNull: return {};
    case Kind::kBool: return value.is_true();
    case Kind::kInteger:
    case Kind::kReference: return *value.integer();
    case Kind::kUnsigned: return static_cast<std::uint64_t>(*value.integer());
    case Kind::kReal: return real_json(*value.number());
    case Kind::kText: return value.text();
    case Kind::kData:
    case Kind::kUuid: return Json::object().set("$data", value.bytes().size());
    case Kind::kDate: return Json::object().set("$date", real_json(*value.unix_seconds()));
    case Kind::kArray:
    case Kind::kSet: return Json::array_of(value.items(), json_of);
    default: break;
  }
  Json json = Json::object();
  if (value.kind() == Kind::kObject) json.set("$class", value.class_name());
  for (std::size_t i = 0; i < value.items().size(); ++i) {
    const RawValue& key = value.keys()[i];
    json.set(key.kind() == Kind::kText ? key.text() : to_json(key), json_of(value.at(i)));
  }
  return json;
}

}  // namespace frameowl
