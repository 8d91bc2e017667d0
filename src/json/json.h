#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/measured.h"
#include "base/message.h"

namespace frameowl {

// The one writer of JSON: a value as compact text. There is no tree behind it, so it is quick both to compile
// and to run.
class Json {
 public:
  struct Field;

  Json() : text_("null") {}
  template <std::integral Integer>
  Json(Integer value)
      : text_(std::same_as<Integer, bool> ? (value ? "true" : "false") : std::to_string(value)) {}
  // The shortest digits that give the same number back; null for NaN and infinity.
  Json(double value);
  Json(float value);
  // Bytes that are not UTF-8 are left out.
  Json(std::string_view text);
  Json(const std::string& text) : Json(std::string_view(text)) {}
  Json(const char* text) : Json(std::string_view(text)) {}
  // In the language of the reader.
  Json(const Message& words);
  // A number or null. An object with such a field ends with "missing": the reason of each null, by its name.
  Json(const Measured& value);
  template <class Value>
  Json(const std::optional<Value>& value) : Json(value ? Json(*value) : Json()) {}
  // An object.
  Json(std::initializer_list<Field> fields);

  static Json object() { return raw("{}"); }
  static Json array(std::initializer_list<Json> items = {});
  template <class Items, class Convert = std::identity>
  static Json array_of(const Items& items, const Convert& convert = {}) {
    Json list = array();
    for (const auto& item : items) list.push(std::invoke(convert, item));
    return list;
  }
  // `text` is JSON already.
  static Json raw(std::string text);

  // Adds to an object, and to an array.
  Json& set(std::string_view name, const Json& value);
  Json& push(const Json& item);

  std::string text() const&;
  std::string text() && { return parts_.empty() ? std::move(text_) : text(); }
  // With a line for each field and item, down to the fifth level.
  std::string indented() const;

 private:
  // Takes the closing bracket off.
  void reopen();
  void append(const Json& value);
  std::size_t whole_size() const;
  void write(std::string& out) const;
  void write_indented(std::string& out, std::size_t depth) const;

  // Has a zero byte in the place of each of `parts_`: long values, which are not copied again at each level.
  std::string text_;
  std::vector<std::shared_ptr<const Json>> parts_;
  // Of a Measured: empty if it has a value.
  std::optional<std::string_view> reason_;
  // Of an object: where the value of "missing" starts, or 0.
  std::size_t reasons_at_ = 0;
};

struct Json::Field {
  std::string_view name;
  Json value;
};

}  // namespace frameowl
