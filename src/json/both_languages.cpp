#include "json/both_languages.h"

#include "catalog/language.h"

namespace frameowl {
namespace {

thread_local BothLanguages* innermost = nullptr;

}  // namespace

BothLanguages::BothLanguages() : outer_(std::exchange(innermost, this)) {}
BothLanguages::~BothLanguages() { innermost = outer_; }

Message BothLanguages::settled(const Message& words) {
  return innermost == nullptr ? Message(catalog::spelled(words)) : words;
}

Json BothLanguages::json_of(const Message& words) {
  if (innermost == nullptr) return catalog::spelled(words);
  const std::string english = words.english();
  const std::string chinese = catalog::spelled(words, catalog::Language::kChinese);
  if (english == chinese) return english;
  const auto [entry, is_new] = innermost->places_.try_emplace({english, chinese}, innermost->places_.size());
  if (is_new) innermost->table_.push(Json::array({english, chinese}));
  return Json::object().set("$", entry->second);
}

}  // namespace frameowl
