#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/android/program.h"

namespace frameowl::sim::android {

// A tool's words, sorted as toybox sorts them: `-rf`, `-n 3` and `-n3`. A bare `-3` is `-n 3`.
struct Options {
  // `letters` are the known ones; a colon after one gives it a value. Says so if there is an unknown one.
  static std::optional<Options> parse(const Call& call, std::string_view letters);

  bool has(char letter) const { return values.contains(letter); }
  std::string value(char letter, const std::string& otherwise = "") const {
    return has(letter) ? values.at(letter) : otherwise;
  }

  std::map<char, std::string> values;
  std::vector<std::string> operands;
};

using Tool = std::function<int(Call&, Options&)>;

void add_tool(Phone& phone, const std::string& name, std::string_view letters, Tool tool);

// Calls work(operand) for each operand and reports its FileError. Returns the exit status.
int for_each_operand(const Call& call, const std::vector<std::string>& operands,
                     const std::function<void(const std::string&)>& work);

long long to_number(const std::string& text);

}  // namespace frameowl::sim::android
