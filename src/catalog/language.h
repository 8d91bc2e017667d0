#pragma once

#include <optional>
#include <string>

#include "base/message.h"

namespace frameowl::catalog {

enum class Language { kEnglish, kChinese };

// For the whole program, as `--lang` sets it.
void set_language(Language language);
// That of the reader for whom this thread writes.
Language language();

// While it lives, this thread writes for a reader of that language, as for one request.
class WritingIn {
 public:
  explicit WritingIn(Language language);
  ~WritingIn();
  WritingIn(const WritingIn&) = delete;
  WritingIn& operator=(const WritingIn&) = delete;

 private:
  std::optional<Language> before_;
};

// The last step of a message: only code that writes for a reader calls it.
std::string spelled(const Message& message, Language in = language());

}  // namespace frameowl::catalog
