#include "analysis/result/culprit.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "base/text.h"
#include "catalog/engines.h"

namespace frameowl {
namespace {

constexpr std::size_t kLongestName = 60;

const catalog::Table& culprit_table() {
  static const catalog::Table table("culprits");
  return table;
}

using WordsById = std::map<std::string_view, Message>;

WordsById words_of_forms(std::string_view key) {
  WordsById words;
  for (const catalog::Entry& entry : culprit_table().all()) {
    if (!entry.text(key).empty()) words[entry.id] = entry.words(key);
  }
  return words;
}

// The form says more than the cause, and the engine more than the form alone. Null if neither has words.
const Message* own_words(const Culprit& culprit, const WordsById* of_engine, const WordsById& of_forms) {
  const auto find = [](const WordsById* words, std::string_view id) {
    return words != nullptr && words->contains(id) ? &words->at(id) : nullptr;
  };
  const Message* const general = find(&of_forms, culprit.form);
  if (general == nullptr) return find(of_engine, info_of(culprit.cause).id);
  const Message* const particular = find(of_engine, culprit.form);
  return particular != nullptr ? particular : general;
}

// A recording may come from a later version, with ids that this one lacks.
Message culprit_words(std::string_view id, std::vector<Message> values) {
  const catalog::Entry* const entry = culprit_table().find(id);
  if (entry == nullptr) return say_joined(values);
  values.resize(4);
  return entry->words("text", values[0], values[1], values[2], values[3]);
}

Message thread_words(const Place& place) {
  if (place.role == Place::Role::kNowhere) return {};
  if (place.role == Place::Role::kUi) return culprit_words("ui-thread", {});
  if (place.role == Place::Role::kHelper) return culprit_words("helper-thread", {place.thread});
  if (!place.thread.empty()) return place.thread;
  return culprit_words(place.role == Place::Role::kRender ? "render-thread" : "unnamed-thread", {});
}

Message path_words(const Place& place) {
  if (place.path.empty()) return culprit_words(place.various ? "various" : "unmarked", {});
  const Message innermost = shortened(place.path.back());
  if (place.various) return culprit_words("various-in", {innermost});
  return place.path.size() == 1 ? innermost : culprit_words("inside", {innermost, shortened(place.path[0])});
}

Message place_words(const Place& place) {
  if (place.role == Place::Role::kNowhere) return {};
  return culprit_words("on", {path_words(place), thread_words(place)});
}

// A cause's title within a sentence.
Message doing(Cause cause) {
  std::string english = info_of(cause).title.english();
  english.replace(0, 1, lower_case(english.substr(0, 1)));
  return Message::from_patterns("{0}", "{1}", {english, info_of(cause).title});
}

// "Feed (Feed.kt:12)" becomes "Feed (Feed.kt)".
std::string_view without_line(std::string_view name) {
  const std::size_t colon = name.rfind(':');
  const bool has_line = colon != kNotFound && name.ends_with(')') &&
                        to_number<int>(name.substr(colon + 1, name.size() - colon - 2));
  return has_line ? name.substr(0, colon) : name;
}

std::string id_of(const Place& place) {
  std::string id = fmt::format("{}\n{}\n{}", name_of(place.role), place.thread, place.various);
  for (const std::string& step : place.path) id.append("\t").append(without_line(step));
  return id;
}

bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }

// The lower-case words and dots before a class's name.
void drop_packages(std::string& name) {
  const auto is_in_package = [](char c) {
    return (c >= 'a' && c <= 'z') || is_digit(c) || c == '.' || c == '_';
  };
  for (std::size_t dot = name.find('.'); dot != kNotFound && dot + 1 < name.size();
       dot = name.find('.', dot + 1)) {
    if (name[dot + 1] < 'A' || name[dot + 1] > 'Z') continue;
    std::size_t start = dot;
    while (start > 0 && is_in_package(name[start - 1])) --start;
    if (start == dot || (start > 0 && !contains(" :(,<", name.substr(start - 1, 1)))) continue;
    name.erase(start, dot + 1 - start);
    dot = start;
  }
}

}  // namespace

std::string_view name_of(Place::Role role) {
  constexpr std::array<std::string_view, 5> kNames = {"", "ui", "render", "helper", "worker"};
  return kNames[static_cast<std::size_t>(role)];
}

std::string shortened(std::string_view name) {
  std::string text(name);
  if (text.size() > kLongestName) drop_packages(text);
  // Arguments follow a name directly, and a source file follows a blank.
  const std::size_t open = text.find('(', 1);
  const std::size_t close = text.rfind(')', text.rfind(" ("));
  if (text.size() > kLongestName && open < close && close != kNotFound && text[open - 1] != ' ')
    text.erase(open, close + 1 - open);
  if (text.size() <= kLongestName) return text;
  std::size_t head = kLongestName / 3;
  std::size_t tail = text.size() - (kLongestName - head - 3);
  while (head > 0 && !starts_character(text[head])) --head;
  while (tail < text.size() && !starts_character(text[tail])) ++tail;
  return text.replace(head, tail - head, "...");
}

std::string Culprit::id() const {
  return fmt::format("{}\n{}\n{}\n{}\n{}\n{}", info_of(cause).id, info_of(phase).id, form,
                     without_line(party), id_of(place), id_of(waiter));
}

Message Culprit::text() const {
  Message own = culprit_words(form, {place_words(place), thread_words(place),
                                     place.role == Place::Role::kNowhere ? party : shortened(party)});
  if (waiter.role == Place::Role::kNowhere) return own;
  return culprit_words("awaited", {own, waiter.path.empty() ? thread_words(waiter) : place_words(waiter)});
}

const Message& Culprit::title() const {
  static const WordsById of_forms = words_of_forms("title");
  const Message* const own = own_words(*this, engine != nullptr ? &engine->titles : nullptr, of_forms);
  return own != nullptr ? *own : (cause == Cause::kUiWork ? info_of(phase) : info_of(cause)).title;
}

const Message& Culprit::usual_fix() const {
  static const WordsById of_forms = words_of_forms("fix");
  const Message* const own = own_words(*this, engine != nullptr ? &engine->fixes : nullptr, of_forms);
  return own != nullptr ? *own : (cause == Cause::kUiWork ? info_of(phase) : info_of(cause)).usual_fix;
}

Message Phrase::text() const {
  if (verbatim) return id;
  std::vector<Message> texts(values.size());
  std::ranges::transform(values, texts.begin(), &Phrase::text);
  if (id == "list") return say_list(texts);
  if (id == "cause" && !values.empty()) return doing(cause_named(values[0].id).value_or(Cause::kUnknown));
  return culprit_words(id, std::move(texts));
}

}  // namespace frameowl
