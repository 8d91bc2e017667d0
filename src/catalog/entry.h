#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "base/embedded_file.h"
#include "base/message.h"

namespace frameowl::catalog {

// All of data/. README.md has the format.
std::span<const EmbeddedFile> files();

// One `[id]` of a table, with its `key = value` lines.
struct Entry {
  std::string_view id;
  std::vector<std::pair<std::string_view, std::string_view>> fields;

  // Empty for a key that it lacks.
  std::string_view text(std::string_view key) const;
  bool flag(std::string_view key, bool otherwise = false) const;
  double number(std::string_view key, double otherwise = 0) const;
  // The words of a value, such as the sources that something needs.
  std::vector<std::string_view> list(std::string_view key) const;

  // The patterns `key` and `key_zh`, filled in.
  template <class... Values>
  Message words(std::string_view key, const Values&... values) const {
    return Message::from_patterns(text(key), chinese(key), {message_value(values)...});
  }

 private:
  std::string_view chinese(std::string_view key) const;
};

// The entries of data/NAME.txt, or of all files in data/NAME/, in their order. Make it a static: it reads
// them once.
class Table {
 public:
  explicit Table(std::string_view name);

  std::span<const Entry> all() const { return entries_; }
  // Null for an unknown id.
  const Entry* find(std::string_view id) const;
  // For an id that the code names.
  const Entry& at(std::string_view id) const;

 private:
  bool read(std::string_view line);

  std::vector<Entry> entries_;
};

// Calls `take` with each line of those files that is neither blank nor a comment, and throws if it says no.
void read_lines(std::string_view name, const std::function<bool(std::string_view)>& take);

}  // namespace frameowl::catalog
