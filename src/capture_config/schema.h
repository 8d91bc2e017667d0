#pragma once

#include <map>
#include <string>

#include "capture_config/android_version.h"
#include "capture_config/tokens.h"

namespace frameowl::config {

constexpr std::string_view kRootMessage = "TraceConfig";

struct Field {
  bool repeated = false;
  // A scalar such as "uint32", an enum or a message.
  std::string_view type;
  Releases releases;
};

using Fields = std::map<std::string_view, Field>;
using EnumValues = std::map<std::string_view, Releases>;

// The tables behind these are built on first use.
const Fields& fields_of(std::string_view message);
// Null unless `type` is an enum.
const EnumValues* enum_values(std::string_view type);
bool is_message(std::string_view type);

// Each place that has a field of this name, nearest to the top first: "a { b { name } }".
const std::vector<std::string>& places_of(std::string_view name);

template <class Value>
Words names_of(const std::map<std::string_view, Value>& table) {
  Words names;
  for (const auto& [name, value] : table) names.push_back(name);
  return names;
}

}  // namespace frameowl::config
