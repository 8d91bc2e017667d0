#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "base/message.h"

namespace frameowl::config {

// Writes a text config in the form that every phone parses.
class ConfigWriter {
 public:
  void comment(const Message& text);
  void blank_line() { text_ += '\n'; }
  void number(std::string_view field, std::uint64_t value);
  void string(std::string_view field, std::string_view value);
  // The field once for each of the space-separated values: in quotes, or bare for enums and booleans.
  void strings(std::string_view field, std::string_view values);
  void words(std::string_view field, std::string_view values);
  void block(std::string_view field, const std::function<void()>& body);

  const std::string& text() const { return text_; }

 private:
  void line(std::string_view content);

  std::string text_;
  std::size_t depth_ = 0;
};

}  // namespace frameowl::config
