#pragma once

#include <string>

#include "json/json.h"

namespace frameowl {

// The version of every command's JSON.
constexpr int kJsonSchema = 1;

// `object`, with "schema" as its first field.
inline Json with_schema(const Json& object) {
  const std::string& text = object.text();
  return Json::raw("{\"schema\":" + std::to_string(kJsonSchema) + (text == "{}" ? "" : ",") + text.substr(1));
}

// Whether a text that starts so is what --json wrote, indented or not.
inline bool starts_as_json_document(std::string_view head) {
  return head.starts_with("{\"schema\":") || head.starts_with("{\n \"schema\":");
}

// What --json writes.
inline std::string json_document(const Json& object) { return with_schema(object).text() + '\n'; }

}  // namespace frameowl
