#include "server/body.h"

#include <algorithm>
#include <cmath>

#include "base/utf8.h"
#include "model/raw_json.h"

namespace frameowl::server {
namespace {

using Kind = RawValue::Kind;

constexpr std::uint64_t kMostBodyBytes = std::uint64_t{2} << 20;
// Parsing an object takes time by the square of its fields.
constexpr std::ptrdiff_t kMostFields = 10'000;

void require(bool holds, const Message& otherwise) {
  if (!holds) throw bad_request(otherwise);
}

std::string text_of(const RawValue& value, std::string_view name, std::size_t longest) {
  const std::size_t length = character_count(value.text());
  require(value.kind() == Kind::kText && length <= longest && value.text().find('\0') == std::string::npos,
          say("{} must be text of at most {} characters", name, longest));
  return value.text();
}

}  // namespace

Body::Body(const Request& request, std::initializer_list<std::string_view> known) {
  std::string bytes;
  request.read_body(kMostBodyBytes, [&](std::string_view piece) { bytes += piece; });
  require(std::ranges::count(bytes, ',') < kMostFields, say("the body must be of fewer parts"));
  fields_ = parse_json(bytes).value_or(RawValue());
  require(fields_.has_keys(), say("the body must be a JSON object"));
  for (const RawValue& key : fields_.keys()) {
    if (std::ranges::count(known, key.text()) > 0) continue;
    throw Error(Error::Kind::kUsage, say("the field {:.200} is not known", key.text()),
                say("The fields are {}.", say_joined({known.begin(), known.end()})));
  }
}

std::optional<std::string> Body::text(std::string_view name, std::size_t longest) const {
  if (fields_[name].is_null()) return std::nullopt;
  return text_of(fields_[name], name, longest);
}

std::string Body::required_text(std::string_view name, std::size_t longest) const {
  std::string value = text(name, longest).value_or("");
  require(!value.empty(), say("{} must be given", name));
  return value;
}

std::optional<std::vector<std::string>> Body::texts(std::string_view name, std::size_t most) const {
  const RawValue& list = fields_[name];
  if (list.is_null()) return std::nullopt;
  require(list.is_list() && list.items().size() <= most, say("{} must be a list of at most {}", name, most));
  std::vector<std::string> values;
  for (const RawValue& item : list.items()) values.push_back(text_of(item, name, kLongestName));
  return values;
}

std::map<std::string, std::string> Body::named_texts(std::string_view name, std::size_t most) const {
  const RawValue& object = fields_[name];
  require(object.is_null() || (object.has_keys() && object.keys().size() <= most),
          say("{} must be an object of at most {} fields", name, most));
  std::map<std::string, std::string> values;
  for (std::size_t i = 0; i < object.keys().size(); ++i) {
    values[text_of(object.keys()[i], name, kLongestName)] = text_of(object.at(i), name, kLongestName);
  }
  return values;
}

std::optional<double> Body::number(std::string_view name, double least, double most) const {
  if (fields_[name].is_null()) return std::nullopt;
  const std::optional<double> value = fields_[name].number();
  require(value && *value >= least && *value <= most,
          say("{} must be a number from {} to {}", name, least, most));
  return value;
}

std::optional<Nanos> Body::seconds(std::string_view name, double least, double most) const {
  const std::optional<double> value = number(name, least, most);
  if (!value) return std::nullopt;
  return std::llround(*value * kSecond);
}

bool Body::flag(std::string_view name) const {
  require(fields_[name].is_null() || fields_[name].kind() == Kind::kBool,
          say("{} must be true or false", name));
  return fields_[name].is_true();
}

}  // namespace frameowl::server
