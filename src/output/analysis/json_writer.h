#pragma once

#include <rapidjson/prettywriter.h>
#include <rapidjson/stringbuffer.h>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <optional>
#include <string>
#include <string_view>

#include "base/utf8.h"
#include "output/json/values.h"

namespace frameowl {

// Streams the JSON of an analysis, the one result that grows with the trace. All other views use Json.
class JsonWriter {
 public:
  JsonWriter() { writer_.SetIndent(' ', 1); }

  template <class Value>
  void put(std::string_view name, const Value& value) {
    add(name);
    add(value);
  }

  template <std::invocable Fill>
  void object(const Fill& fill) {
    writer_.StartObject();
    fill();
    writer_.EndObject();
  }

  template <std::invocable Fill>
  void put_object(std::string_view name, const Fill& fill) {
    add(name);
    object(fill);
  }

  // A list of values, and one of an object for each item.
  template <class Items>
  void put_list(std::string_view name, const Items& items) {
    put_each(name, items, [this](const auto& item) { this->add(item); });
  }
  template <class Items, class Fill>
  void put_objects(std::string_view name, const Items& items, const Fill& fill) {
    put_each(name, items, [&](const auto& item) { object([&] { fill(item); }); });
  }

  std::string take_text() {
    buffer_.Put('\n');
    return {buffer_.GetString(), buffer_.GetSize()};
  }

 private:
  template <class Items, class Add>
  void put_each(std::string_view name, const Items& items, const Add& add_item) {
    add(name);
    writer_.StartArray();
    std::ranges::for_each(items, add_item);
    writer_.EndArray();
  }

  void add(std::string_view text) {
    if (std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; })) {
      writer_.String(text.empty() ? "" : text.data(), text.size());
    } else {
      const std::string valid = valid_utf8(text);
      writer_.String(valid.data(), valid.size());
    }
  }

  template <std::integral Integer>
  void add(Integer value) {
    if constexpr (std::same_as<Integer, bool>) {
      writer_.Bool(value);
    } else {
      writer_.Int64(value);
    }
  }

  // Whole numbers have no point.
  void add(double value) {
    if (!std::isfinite(value)) {
      writer_.Null();
    } else if (value == std::floor(value) && std::abs(value) < 1e15) {
      writer_.Int64(static_cast<std::int64_t>(value));
    } else {
      writer_.Double(to_millionth(value));
    }
  }

  template <class Value>
  void add(const std::optional<Value>& value) {
    if (value) {
      add(*value);
    } else {
      writer_.Null();
    }
  }

  rapidjson::StringBuffer buffer_;
  rapidjson::PrettyWriter<rapidjson::StringBuffer> writer_{buffer_};
};

}  // namespace frameowl
