#include "base/privacy.h"

#include <fmt/core.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <map>
#include <mutex>

#include "base/text.h"
#include "base/utf8.h"

namespace frameowl {
namespace {

constexpr std::string_view kAliasStart = "phone-";

bool is_letter_or_digit(char c) { return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

// Whether the word at that place is only a part of a longer one, or of an id such as com.ann.app.
bool is_inside_a_word(std::string_view text, std::size_t start, std::size_t end) {
  const auto letter_at = [&](std::size_t at) { return at < text.size() && is_letter_or_digit(text[at]); };
  const bool in_id = start > 0 && text[start - 1] == '.' && letter_at(start - 2);
  return in_id || (letter_at(start) && letter_at(start - 1)) || (letter_at(end - 1) && letter_at(end));
}

class PrivateWords {
 public:
  void add(std::string_view word, std::string_view replacement) {
    using boost::algorithm::replace_all_copy;
    const std::string plain = valid_utf8(word);
    if (plain.empty()) return;
    const std::string xml =
        replace_all_copy(replace_all_copy(replace_all_copy(plain, "&", "&amp;"), "<", "&lt;"), ">", "&gt;");
    const std::string in_attribute = replace_all_copy(xml, "\"", "&quot;");
    const std::scoped_lock lock(mutex_);
    for (const std::string& form :
         {plain, replace_all_copy(replace_all_copy(plain, "\\", "\\\\"), "\"", "\\\""), xml, in_attribute,
          replace_all_copy(in_attribute, "'", "&apos;")}) {
      words_.insert_or_assign(form, replacement);
    }
  }

  void replace_in(std::string& text) const {
    const std::scoped_lock lock(mutex_);
    for (const auto& [word, replacement] : words_) {
      // A long one cannot be there by chance, wherever it stands, unless it is a folder that is part of a
      // path.
      const bool is_folder = word.starts_with('/') || word.find(":\\") == 1 || word.find(":/") == 1;
      const bool is_distinct = word.size() >= kDistinctLength && !is_folder;
      for (std::size_t at = 0; (at = text.find(word, at)) != kNotFound;) {
        const bool continues_path =
            is_folder && at > 0 && is_letter_or_digit(text[at - 1]) && word.rfind('/') == 0;
        const bool stays = continues_path || (!is_distinct && is_inside_a_word(text, at, at + word.size()));
        if (!stays) text.replace(at, word.size(), replacement);
        at += stays ? 1 : replacement.size();
      }
    }
  }

 private:
  static constexpr std::size_t kDistinctLength = 10;

  mutable std::mutex mutex_;
  // In falling order, so that of two with the same beginning the longer goes first.
  std::map<std::string, std::string, std::greater<>> words_;
};

PrivateWords& private_words() {
  static auto& words = *new PrivateWords;
  return words;
}

}  // namespace

std::string phone_alias(std::string_view id) {
  if (id.empty()) return "";
  return fmt::format("{}{:06x}", kAliasStart, XXH64(id.data(), id.size(), 0) & 0xFFFFFF);
}

void keep_phone_private(std::string_view id, std::string_view name) {
  if (id.starts_with(kAliasStart)) return;
  const std::string alias = phone_alias(id);
  // Shorter ones, and the names that phones come with, tell nothing and are common words.
  constexpr std::size_t kLeastLength = 3;
  constexpr std::string_view kCommon[] = {"iphone", "ipad", "android", "ios", "phone"};
  for (const std::string_view word : {id, name}) {
    if (word.size() >= kLeastLength && std::ranges::count(kCommon, lower_case(word)) == 0)
      private_words().add(word, alias);
  }
  if (id.size() >= kLeastLength && std::ranges::any_of(id, is_digit))
    private_words().add(lower_case(id), alias);
}

void keep_own_home_private(std::string_view folder) {
  std::string home(folder.substr(0, folder.find_last_not_of("/\\") + 1));
  private_words().add(home, "~");
  // Windows takes both.
  std::ranges::replace(home, '\\', '/');
  private_words().add(home, "~");
}

void keep_homes_private(std::string_view text) {
  for (const std::string_view parent : {"/home/", "/Users/", ":\\Users\\"}) {
    for (std::size_t at = 0; (at = text.find(parent, at)) != kNotFound; ++at) {
      const std::size_t end = text.find(parent.back(), at + parent.size());
      if (end != kNotFound && end > at + parent.size()) private_words().add(text.substr(at, end - at), "~");
    }
  }
}

std::string for_others(std::string_view text) {
  std::string result = valid_utf8(text);
  private_words().replace_in(result);
  return result;
}

}  // namespace frameowl
