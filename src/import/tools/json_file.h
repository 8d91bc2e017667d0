#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "base/byte_source.h"
#include "base/error.h"

// What the readers of other tools' JSON share. The text must be UTF-8.
namespace frameowl::tools {

using Json = nlohmann::json;
// Says which kind of file it should have been, and what to give instead.
using Refusal = Error (*)(const Message& why);

// Of a file of results, which is held whole.
constexpr std::size_t kMaxResultBytes = std::size_t{64} << 20;

// The object or the list of objects in `text`, without a shell's prompt above or below it. Empty if none.
std::string_view json_in(std::string_view text);
// `key` has its quotes.
bool is_json_with(std::string_view head, std::string_view key);

// Why `json`, a part of `text`, failed; empty if it only ended too soon.
Message fault_in(std::string_view text, std::string_view json, std::size_t byte,
                 const Json::exception& error);
Json read_json(ByteSource& source, Refusal refusal);

// Null where `object` is none, or lacks it.
const Json& member(const Json& object, const char* name);
std::string text_of(const Json& value);
// Of a number, or of a text that is one. Missing for all else, and beyond what any tool measures.
std::optional<double> number_of(const Json& value);

}  // namespace frameowl::tools
