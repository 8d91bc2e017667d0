#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <functional>
#include <string_view>
#include <tuple>
#include <vector>

#include "model/run.h"

namespace frameowl {

// Adds to a tree of call stacks, so that equal calls from one caller are one node.
class StackTable {
 public:
  explicit StackTable(std::vector<StackNode>& stacks) : stacks_(stacks) {}

  StackId add(StackId caller, StackNode node);

 private:
  using Key = std::tuple<StackId, StringId, StringId, StringId, std::uint64_t, StringId, std::uint32_t, bool>;

  std::vector<StackNode>& stacks_;
  boost::unordered_flat_map<Key, StackId> ids_;
};

// Interns functions' names, those of C++ as its source spells them.
class FunctionNames {
 public:
  explicit FunctionNames(StringPool& strings) : strings_(strings) {}

  StringId operator()(std::string_view symbol);

 private:
  StringPool& strings_;
  boost::unordered_flat_map<StringId, StringId> demangled_;
};

// The outermost call first.
using CallStack = std::vector<StackNode>;

// Lets `change` rewrite each stack that a sample or a heap site has, once for each process.
void rewrite_stacks(Run& run, const std::function<void(ProcessId, CallStack&)>& change);

// A place in source code. An address has one for each function that was inlined there, the innermost first.
struct SourceLine {
  StringId function = 0;
  StringId file = 0;
  std::uint32_t line = 0;
};
// By build id and address.
using SourceLines = std::map<std::pair<StringId, std::uint64_t>, std::vector<SourceLine>>;

// Gives each call whose address is known its functions, files and lines.
void apply_source_lines(Run& run, const SourceLines& lines);

// A source file's folders are those of the computer that built it, and are not to be passed on.
inline std::string_view without_folders(std::string_view path) {
  return path.substr(path.find_last_of("/\\") + 1);
}

// As Perfetto and `file` print a build id.
std::string to_hex(std::string_view bytes);

}  // namespace frameowl
