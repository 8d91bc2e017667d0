#include "app/library/search.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"

namespace frameowl::library {
namespace {

// Of a fingerprint, only the brand and the product are shown.
std::string shown_device(const std::string& device) {
  const std::vector<std::string_view> parts = split(device, "/");
  return parts.size() > 2 ? fmt::format("{} {}", parts[0], parts[1]) : device;
}

}  // namespace

Search::Search(std::string_view words, std::string_view tag) {
  if (!tag.empty()) tags_.emplace_back(tag);
  for (const std::string_view word : words_of(words)) {
    const bool is_pair = !word.starts_with('=') && !word.ends_with('=') && contains(word, "=");
    (is_pair ? tags_ : words_).emplace_back(word);
  }
}

bool Search::finds(const Item& item) const {
  std::vector<std::string> texts = item.tags;
  const auto is_tag = [&](const AnyCase& tag) {
    return tag.is("build=" + item.build_name()) ||
           std::ranges::any_of(item.tags, [&](const std::string& own) { return tag.is(own); });
  };
  texts.insert(texts.end(), {item.name, item.app, item.build, shown_device(item.device), item.notes});
  const auto is_mentioned = [&](const AnyCase& word) {
    return std::ranges::any_of(texts, [&](const std::string& text) { return word.is_in(text); });
  };
  return std::ranges::all_of(tags_, is_tag) && std::ranges::all_of(words_, is_mentioned);
}

}  // namespace frameowl::library
