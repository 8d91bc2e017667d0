#include "devices/android/adb/quote.h"

#include "base/error.h"

namespace frameowl::devices::android {

std::string shell_word(std::string_view text) {
  constexpr std::string_view kPlain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.,/:+";
  if (text.find('\0') != std::string_view::npos) {
    throw Error(Error::Kind::kUsage, say("a name for the phone holds a NUL character"), say("Leave it out."));
  }
  if (!text.empty() && text.find_first_not_of(kPlain) == std::string_view::npos) return std::string(text);
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return word + "'";
}

std::string command_line(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) line += (line.empty() ? "" : " ") + shell_word(word);
  return line;
}

}  // namespace frameowl::devices::android
