#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/text.h"
#include "model/assembly/events.h"

namespace frameowl::systrace {

// An event's "key=value" pairs. They are found by name, as kernels add and move them. Keys include the "=".
class Arguments {
 public:
  explicit Arguments(std::string_view text) : text_(text) {}

  // Up to the next blank.
  std::optional<std::string_view> word(std::string_view key) const {
    auto rest = after(key);
    if (!rest) return std::nullopt;
    return rest->substr(0, rest->find(' '));
  }

  // A value that may hold blanks, and so ends only at the last " NEXT_KEY=".
  std::optional<std::string_view> text(std::string_view key, std::string_view next_key) const {
    const auto rest = after(key);
    const std::size_t end = rest ? rest->rfind(next_key) : kNotFound;
    if (end == kNotFound || end == 0) return std::nullopt;
    return rest->substr(0, end - 1);
  }

  // A unit after the number is ignored.
  template <class Number = std::int64_t>
  std::optional<Number> number(std::string_view key, int base = 10) const {
    auto rest = after(key);
    if (!rest) return std::nullopt;
    if (base == 16) take_prefix(*rest, "0x");
    return take_number<Number>(*rest, base);
  }

  std::optional<std::uint32_t> tid(std::string_view key) const { return below(kUnknownTid, key); }
  std::optional<std::uint32_t> cpu(std::string_view key) const { return below(kMaxCpus, key); }

  // The pairs after a value from text(), which could itself look like pairs.
  Arguments past(std::string_view value) const {
    return Arguments(text_.substr(value.data() + value.size() - text_.data()));
  }

 private:
  std::optional<std::string_view> after(std::string_view key) const {
    for (std::size_t at = text_.find(key); at != kNotFound; at = text_.find(key, at + 1)) {
      if (at == 0 || text_[at - 1] == ' ') return text_.substr(at + key.size());
    }
    return std::nullopt;
  }

  std::optional<std::uint32_t> below(std::uint32_t limit, std::string_view key) const {
    const auto value = number<std::uint32_t>(key);
    return value && *value < limit ? value : std::nullopt;
  }

  std::string_view text_;
};

}  // namespace frameowl::systrace
