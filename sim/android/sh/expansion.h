#pragma once

#include <functional>
#include <string>
#include <vector>

namespace frameowl::sim::android::sh {

// What words are expanded with.
struct Lookups {
  std::function<std::string(const std::string& name)> variable;
  std::function<std::string(std::string_view script)> output_of;
  std::function<std::vector<std::string>(const std::string& pattern)> glob;
};

// The words that one written word becomes: variables, commands and sums filled in, split, and globbed.
std::vector<std::string> expand(std::string_view word, const Lookups& lookups);

// The same without splitting and globbing, as for an assignment.
std::string expand_whole(std::string_view word, const Lookups& lookups);

}  // namespace frameowl::sim::android::sh
