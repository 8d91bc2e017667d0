#include "os/command_line.h"

#include <algorithm>
#include <filesystem>

#include "base/error.h"
#include "base/glob.h"
#include "base/text.h"

namespace frameowl {
namespace {

// A backslash is special only before a quote.
std::string in_windows_quotes(std::string_view word) {
  std::string text = "\"";
  std::size_t backslashes = 0;
  for (const char letter : word) {
    if (letter == '"') text.append(backslashes + 1, '\\');
    backslashes = letter == '\\' ? backslashes + 1 : 0;
    text += letter;
  }
  return text.append(backslashes, '\\') + '"';
}

std::string joined_in_quotes(const std::vector<std::string>& words, std::string_view special) {
  std::string line;
  for (const std::string& word : words) {
    if (!line.empty()) line += ' ';
    line += word.empty() || word.find_first_of(special) != kNotFound ? in_windows_quotes(word) : word;
  }
  return line;
}

std::vector<std::string> files_matching(const std::string& word) {
  const std::size_t name_start = word.find_last_of("/\\") + 1;
  const std::string folder = word.substr(0, name_start);
  const std::string_view name = std::string_view(word).substr(name_start);
  const std::size_t last_wildcard = name.find_last_of("*?");
  if (word.starts_with('-') || last_wildcard == kNotFound) return {};
  if (folder.empty() && name.find('.', last_wildcard) == kNotFound) return {};
  std::string pattern;
  for (const char letter : lower_case(name))
    pattern += letter == '[' ? std::string("\\[") : std::string(1, letter);
  std::vector<std::string> files;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder.empty() ? "." : folder, ignored)) {
    const std::string found = entry.path().filename().string();
    if (found.starts_with('.') == name.starts_with('.') && matches_glob(pattern, lower_case(found)))
      files.push_back(folder + found);
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace

std::string windows_command_line(const std::vector<std::string>& words) {
  return joined_in_quotes(words, " \t\n\v\"*?");
}

std::string batch_command_line(const std::vector<std::string>& words) {
  for (const std::string& word : words) {
    if (word.find_first_of("\"%\r\n") == kNotFound) continue;
    throw Error(Error::Kind::kUsage, say("a batch file cannot be given {} as it is", word),
                say("Leave out its quotes, percent signs and line breaks, or write it into the batch file."));
  }
  return "cmd.exe /d /v:off /s /c \"" + joined_in_quotes(words, " \t&|<>()^,;=!") + '"';
}

std::vector<std::string> with_files_expanded(const std::vector<std::string>& words) {
  const auto dashes = std::ranges::find(words, "--");
  std::vector<std::string> all;
  for (auto word = words.begin(); word != dashes; ++word) {
    const std::vector<std::string> files = files_matching(*word);
    if (files.empty()) all.push_back(*word);
    all.insert(all.end(), files.begin(), files.end());
  }
  all.insert(all.end(), dashes, words.end());
  return all;
}

}  // namespace frameowl
