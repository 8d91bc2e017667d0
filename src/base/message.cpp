#include "base/message.h"

#include <fmt/args.h>
#include <fmt/format.h>

#include <boost/container/small_vector.hpp>
#include <cctype>
#include <cmath>
#include <ostream>

namespace frameowl {
namespace {

// No UTF-8 text holds it.
constexpr char kSoftSpace = '\xFF';

bool starts_chinese(unsigned char lead) { return (lead >= 0xE3 && lead <= 0xE9) || lead == 0xEF; }

// A Chinese pattern sets each value off with spaces, which only Latin text wants.
std::string format_chinese(std::string pattern, fmt::format_args values) {
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    if (pattern[at] == ' ' && (pattern[at + 1] == '{' || (at > 0 && pattern[at - 1] == '}')))
      pattern[at] = kSoftSpace;
  }
  const std::string marked = fmt::vformat(pattern, values);
  std::string text;
  for (std::size_t at = 0; at < marked.size(); ++at) {
    if (marked[at] != kSoftSpace) {
      text += marked[at];
    } else if (at < 3 || !starts_chinese(marked[at - 3]) || !starts_chinese(marked[at + 1])) {
      text += ' ';
    }
  }
  return text;
}

}  // namespace

struct Message::Parts {
  // Empty for verbatim text.
  std::string_view english;
  std::string_view chinese;
  std::vector<Value> values;
  std::string verbatim;
  bool capitalized = false;

  bool is_verbatim() const { return english.empty() && !capitalized; }
};

Message::Message(std::string verbatim) {
  if (!verbatim.empty()) parts_ = std::make_shared<Parts>(Parts{.verbatim = std::move(verbatim)});
}

Message Message::from_patterns(std::string_view english, std::string_view chinese,
                               std::vector<Value> values) {
  Message message;
  if (!english.empty()) message.parts_ = std::make_shared<Parts>(Parts{english, chinese, std::move(values)});
  return message;
}

std::string Message::english() const { return spell(nullptr); }
std::string Message::chinese(Translator translator) const { return spell(translator); }

std::string Message::spell(Translator translator) const {
  if (empty()) return {};
  if (parts_->is_verbatim()) return parts_->verbatim;
  std::string_view pattern = parts_->english;
  if (translator != nullptr && !pattern.empty()) {
    const std::string_view chinese = parts_->chinese.empty() ? translator(pattern) : parts_->chinese;
    if (!chinese.empty()) pattern = chinese;
  }
  fmt::dynamic_format_arg_store<fmt::format_context> values;
  // The store would copy each string to the heap. It only points to views.
  boost::container::small_vector<std::string, 4> texts;
  texts.reserve(parts_->values.size());
  values.reserve(parts_->values.size(), 0);
  for (const Value& value : parts_->values) {
    std::visit(
        [&]<class Held>(const Held& held) {
          if constexpr (std::same_as<Held, Message>) {
            values.push_back(fmt::string_view(!held.empty() && held.parts_->is_verbatim()
                                                  ? held.parts_->verbatim
                                                  : texts.emplace_back(held.spell(translator))));
          } else {
            values.push_back(held);
          }
        },
        value);
  }
  std::string text = pattern.empty()         ? parts_->verbatim
                     : translator != nullptr ? format_chinese(std::string(pattern), values)
                                             : fmt::vformat(pattern, values);
  if (parts_->capitalized && !text.empty())
    text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
  return text;
}

Message Message::capitalized() const {
  if (empty()) return {};
  Parts parts = *parts_;
  parts.capitalized = true;
  Message message;
  message.parts_ = std::make_shared<Parts>(std::move(parts));
  return message;
}

Message operator+(const Message& first, const Message& second) {
  if (first.empty() || second.empty()) return first.empty() ? second : first;
  return Message::from_patterns("{}{}", "{}{}", {first, second});
}

namespace {

Message fold(const std::vector<Message>& parts, std::string_view english, std::string_view chinese) {
  Message all;
  for (const Message& part : parts) {
    if (!part.empty()) all = all.empty() ? part : Message::from_patterns(english, chinese, {all, part});
  }
  return all;
}

}  // namespace

Message say_count(double count, std::string_view one, std::string_view many) {
  const std::int64_t whole = std::llrint(count);
  const Message plural = Message::from_patterns(many, {}, {whole});
  // Chinese has one form for both.
  return count == 1
             ? Message::from_patterns("{0}", "{1}", {Message::from_patterns(one, one, {whole}), plural})
             : plural;
}

Message say_list(const std::vector<Message>& items) {
  if (items.size() < 2) return say_joined(items);
  return fold({fold({items.begin(), items.end() - 1}, "{}, {}", "{}、{}"), items.back()}, "{} and {}",
              "{} 和 {}");
}

Message say_joined(const std::vector<Message>& parts) { return fold(parts, "{}, {}", "{}，{}"); }
Message say_sentences(const std::vector<Message>& parts) { return fold(parts, "{} {}", "{}{}"); }

std::ostream& operator<<(std::ostream& stream, const Message& message) { return stream << message.english(); }

}  // namespace frameowl
