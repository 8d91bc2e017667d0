#pragma once

#include <fmt/core.h>

#include <concepts>
#include <cstdint>
#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace frameowl {

// Words for a person, kept as a pattern and its values so that their language is chosen last, by
// `catalog::spelled`.
class Message {
 public:
  using Value = std::variant<std::int64_t, std::uint64_t, double, Message>;
  // Gives a pattern in another language, or empty if it has none.
  using Translator = std::string_view (*)(std::string_view english);

  Message() = default;
  // Text that is the same in every language, such as a name or a path.
  Message(std::string verbatim);
  Message(std::string_view verbatim) : Message(std::string(verbatim)) {}
  Message(const char* verbatim) : Message(std::string(verbatim)) {}
  // Both patterns outlive it. Without `chinese`, the translator is asked.
  static Message from_patterns(std::string_view english, std::string_view chinese, std::vector<Value> values);

  bool empty() const { return parts_ == nullptr; }
  std::string english() const;
  explicit operator std::string() const { return english(); }
  std::string chinese(Translator translator) const;
  // With its first letter in upper case.
  Message capitalized() const;

  friend Message operator+(const Message& first, const Message& second);
  Message& operator+=(const Message& more) { return *this = *this + more; }
  friend bool operator==(const Message& one, const Message& other) {
    return one.english() == other.english();
  }

 private:
  struct Parts;
  std::string spell(Translator translator) const;

  std::shared_ptr<const Parts> parts_;
};

template <class Value>
Message::Value message_value(const Value& value) {
  if constexpr (std::same_as<Value, char>) {
    return Message(std::string(1, value));
  } else if constexpr (std::signed_integral<Value>) {
    return static_cast<std::int64_t>(value);
  } else if constexpr (std::unsigned_integral<Value>) {
    return static_cast<std::uint64_t>(value);
  } else if constexpr (std::floating_point<Value>) {
    return static_cast<double>(value);
  } else {
    return Message(value);
  }
}

// As fmt::format. `pattern` is a literal that has its Chinese in catalog/data/messages; tools/messages checks
// that.
template <class... Values>
Message say(fmt::format_string<const Values&...> pattern, const Values&... values) {
  const fmt::string_view text = pattern;
  return Message::from_patterns({text.data(), text.size()}, {}, {message_value(values)...});
}

// Chooses by the count, as in say_count(3, "{} frame", "{} frames"). Only `many` has an entry in the catalog.
Message say_count(double count, std::string_view one, std::string_view many);
// "a", "a and b", "a, b and c".
Message say_list(const std::vector<Message>& items);
// The parts that are not empty, with commas between them.
Message say_joined(const std::vector<Message>& parts);
// The parts that are not empty, each a whole sentence.
Message say_sentences(const std::vector<Message>& parts);

// In English, as fmt::format gives it too.
std::ostream& operator<<(std::ostream& stream, const Message& message);

}  // namespace frameowl

template <>
struct fmt::formatter<frameowl::Message> : fmt::formatter<fmt::string_view> {
  template <class Context>
  auto format(const frameowl::Message& message, Context& context) const {
    return fmt::formatter<fmt::string_view>::format(message.english(), context);
  }
};
