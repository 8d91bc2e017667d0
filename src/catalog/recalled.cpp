#include "catalog/recalled.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "catalog/entry.h"

namespace frameowl::catalog {
namespace {

// Fewer letters than this could be chance, as in a name.
constexpr std::size_t kFewestLetters = 8;
constexpr std::size_t kLongestRecalled = 2000;

struct Wording {
  // Both take their values as texts.
  std::string english;
  std::string chinese;
  // The English before, between and after its values.
  std::vector<std::string_view> words;
  std::size_t letters = 0;
};

// "{:.1f} s" gives "{} s".
std::string without_formats(std::string_view pattern) {
  std::string plain;
  char place = '}';
  for (const char c : pattern) {
    if (c == '{' || c == '}' || (c == ':' && place == '{')) place = c;
    if (place != ':') plain += c;
  }
  return plain;
}

Wording wording_of(std::string_view english, std::string_view chinese) {
  Wording wording = {without_formats(english), without_formats(chinese)};
  for (std::size_t open = 0; (open = english.find('{')) != std::string_view::npos;) {
    wording.words.push_back(english.substr(0, open));
    english.remove_prefix(english.find('}', open) + 1);
  }
  wording.words.push_back(english);
  for (const std::string_view words : wording.words) wording.letters += words.size();
  return wording;
}

// The most particular first.
std::vector<Wording> read_wordings() {
  std::vector<Wording> wordings;
  std::string_view english;
  read_lines("messages", [&](std::string_view line) {
    if (line.starts_with("en = ")) english = line.substr(5);
    const bool has_braces = english.find("{{") != std::string_view::npos;
    if (line.starts_with("zh = ") && !has_braces) wordings.push_back(wording_of(english, line.substr(5)));
    return true;
  });
  // The marker of a saved trace quotes its trigger.
  const Table phrases("culprits");
  for (const Entry& entry : phrases.all()) {
    if (entry.id.starts_with("trigger-"))
      wordings.push_back(wording_of(entry.text("text"), entry.text("text_zh")));
  }
  std::erase_if(wordings, [](const Wording& wording) { return wording.letters < kFewestLetters; });
  std::stable_sort(wordings.begin(), wordings.end(),
                   [](const Wording& a, const Wording& b) { return a.letters > b.letters; });
  return wordings;
}

std::optional<std::vector<std::string_view>> values_in(std::string_view text,
                                                       const std::vector<std::string_view>& words) {
  if (!text.starts_with(words.front()) || !text.ends_with(words.back())) return std::nullopt;
  text.remove_prefix(words.front().size());
  std::vector<std::string_view> values;
  for (std::size_t i = 1; i < words.size(); ++i) {
    const std::size_t at = i + 1 == words.size() ? text.rfind(words[i]) : text.find(words[i]);
    if (at == std::string_view::npos) return std::nullopt;
    values.push_back(text.substr(0, at));
    text.remove_prefix(at + words[i].size());
  }
  return text.empty() ? std::optional(values) : std::nullopt;
}

}  // namespace

Message recalled(std::string_view english) {
  if (english.size() < kFewestLetters || english.size() > kLongestRecalled) return english;
  static const std::vector<Wording> wordings = read_wordings();
  for (const Wording& wording : wordings) {
    const auto texts = values_in(english, wording.words);
    if (!texts) continue;
    std::vector<Message::Value> values;
    for (const std::string_view text : *texts) values.emplace_back(recalled(text));
    // A pattern that takes its values in another order would not give the text back.
    const Message message = Message::from_patterns(wording.english, wording.chinese, std::move(values));
    if (message.english() == english) return message;
  }
  return english;
}

}  // namespace frameowl::catalog
