#include "output/json/json.h"

#include <fmt/compile.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "catalog/language.h"

namespace frameowl {
namespace {

template <class Number>
std::string digits(Number value) {
  char buffer[32];
  return std::isfinite(value) ? std::string(buffer, fmt::format_to(buffer, FMT_COMPILE("{}"), value))
                              : "null";
}

}  // namespace

Json::Json(double value) : text_(digits(value)) {}
Json::Json(float value) : text_(digits(value)) {}

Json::Json(std::string_view text)
    : text_(nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)) {}

Json::Json(const Message& words) : Json(catalog::spelled(words)) {}

Json::Json(const Measured& value) : Json(value ? Json(*value) : Json{{"missing", value.reason()}}) {}

Json::Json(std::initializer_list<Field> fields) : text_("{}") {
  for (const Field& field : fields) set(field.name, field.value);
}

Json Json::array(std::initializer_list<Json> items) {
  Json list = raw("[]");
  for (const Json& item : items) list.push(item);
  return list;
}

Json Json::raw(std::string text) {
  text.erase(text.find_last_not_of('\n') + 1);
  Json json;
  json.text_ = std::move(text);
  return json;
}

Json& Json::set(std::string_view name, const Json& value) {
  reopen();
  text_.append(Json(name).text_).append(1, ':').append(value.text_).push_back('}');
  return *this;
}

Json& Json::push(const Json& item) {
  reopen();
  text_.append(item.text_).push_back(']');
  return *this;
}

void Json::reopen() {
  text_.pop_back();
  if (text_.size() > 1) text_.push_back(',');
}

}  // namespace frameowl
