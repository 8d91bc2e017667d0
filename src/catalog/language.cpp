#include "catalog/language.h"

#include <atomic>
#include <unordered_map>
#include <utility>

#include "catalog/entry.h"

namespace frameowl::catalog {
namespace {

std::atomic<Language> program_language = Language::kEnglish;
thread_local std::optional<Language> thread_language;

using Translations = std::unordered_map<std::string_view, std::string_view>;

Translations read_translations() {
  Translations translations;
  std::string_view english;
  read_lines("messages", [&](std::string_view line) {
    if (line.starts_with("en = ")) english = line.substr(5);
    if (line.starts_with("zh = ")) translations.emplace(english, line.substr(5));
    return line.starts_with("en = ") || line.starts_with("zh = ");
  });
  return translations;
}

std::string_view chinese_of(std::string_view english) {
  static const Translations translations = read_translations();
  const auto found = translations.find(english);
  return found == translations.end() ? std::string_view() : found->second;
}

}  // namespace

void set_language(Language language) { program_language = language; }
Language language() { return thread_language.value_or(program_language); }

WritingIn::WritingIn(Language language) : before_(std::exchange(thread_language, language)) {}
WritingIn::~WritingIn() { thread_language = before_; }

std::string spelled(const Message& message, Language in) {
  return in == Language::kChinese ? message.chinese(chinese_of) : message.english();
}

}  // namespace frameowl::catalog
