#include "sim/android/tools/options.h"

#include <fmt/core.h>

#include <cstdlib>

#include "sim/android/phone.h"

namespace frameowl::sim::android {

std::optional<Options> Options::parse(const Call& call, std::string_view letters) {
  Options options;
  bool only_operands = false;
  for (std::size_t i = 1; i < call.words.size(); ++i) {
    std::string word = call.words[i];
    if (only_operands || word.size() < 2 || word[0] != '-') {
      options.operands.push_back(word);
      continue;
    }
    only_operands = word == "--";
    if (word[1] >= '0' && word[1] <= '9' && letters.find("n:") != std::string_view::npos) word.insert(1, "n");
    for (std::size_t at = 1; at < word.size() && !only_operands; ++at) {
      const std::size_t known = letters.find(word[at]);
      if (known == std::string_view::npos) {
        call.fail(fmt::format("Unknown option '{}'", word.substr(at)));
        return std::nullopt;
      }
      std::string& value = options.values[word[at]];
      if (!letters.substr(known + 1).starts_with(':')) continue;
      value = at + 1 == word.size() && i + 1 < call.words.size() ? call.words[++i] : word.substr(at + 1);
      break;
    }
  }
  return options;
}

void add_tool(Phone& phone, const std::string& name, std::string_view letters, Tool tool) {
  phone.add_program(name, [letters, tool = std::move(tool)](Call& call) {
    std::optional<Options> options = Options::parse(call, letters);
    return options ? tool(call, *options) : 1;
  });
}

int for_each_operand(const Call& call, const std::vector<std::string>& operands,
                     const std::function<void(const std::string&)>& work) {
  int status = 0;
  for (const std::string& operand : operands) {
    try {
      work(operand);
    } catch (const FileError& error) {
      status = call.fail(fmt::format("{}: {}", operand, error.what()));
    }
  }
  return status;
}

long long to_number(const std::string& text) { return std::strtoll(text.c_str(), nullptr, 10); }

}  // namespace frameowl::sim::android
