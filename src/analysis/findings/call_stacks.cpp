#include "analysis/findings/call_stacks.h"

#include <algorithm>

#include "analysis/apple/wait_kinds.h"
#include "analysis/result/culprit.h"

namespace frameowl::findings {
namespace {

constexpr std::size_t kMostStacks = 200;
constexpr std::size_t kMostFunctions = 256;

// Innermost first.
std::vector<StackNode> nodes_of(const Run& trace, StackId stack) {
  std::vector<StackNode> nodes;
  for (; stack != kNone && nodes.size() < kMostFunctions; stack = nodes.back().caller)
    nodes.push_back(trace.profile.stacks[stack]);
  return nodes;
}

Message label(const Run& trace, const StackNode& node) {
  if (node.function != 0) return trace.strings[node.function];
  return node.library != 0 ? say("unnamed code in {}", trace.strings[node.library]) : say("unnamed code");
}

// As in " (decode.cpp:42)"; empty without symbols that have it.
std::string line_of(const Run& trace, const StackNode& node) {
  const std::string_view path = trace.strings[node.file];
  return path.empty() || node.line == 0
             ? ""
             : fmt::format(" ({}:{})", path.substr(path.rfind('/') + 1), node.line);
}

// Without a C++ function's result, template arguments and parameters, which can run to hundreds of letters.
Message short_label(const Run& trace, const StackNode& node) {
  constexpr std::string_view kAnonymous = "(anonymous namespace)::";
  constexpr std::size_t kLongestMangled = 60;
  if (node.function == 0) return label(trace, node);
  std::string full(trace.strings[node.function]);
  // In Swift and Objective-C, blanks and the labels of arguments are part of the name.
  if (trace.capture.is_apple) return shortened(full);
  if (full.starts_with("_Z") && full.size() > kLongestMangled) return full.substr(0, kLongestMangled) + "...";
  if (full.find("operator") != std::string::npos) return full;
  for (std::size_t at = 0; (at = full.find(kAnonymous, at)) != std::string::npos;)
    full.erase(at, kAnonymous.size());
  std::string name;
  int depth = 0;
  for (const char c : full) {
    // Java's constructors are called ".<init>".
    if (c == '<' && !name.ends_with('.')) ++depth;
    if (c == '(' && depth == 0) break;
    if (depth == 0) name += c;
    if (c == '>' && depth > 0) --depth;
  }
  name.erase(0, name.rfind(' ') + 1);
  return name.empty() ? full : name;
}

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](std::string_view start) { return text.starts_with(start); });
}

bool is_plumbing(const Run& trace, const StackNode& node) {
  return starts_with_any(trace.strings[node.library],
                         {"kernel", "[kernel", "libc.so", "libc++", "heapprofd"}) ||
         starts_with_any(trace.strings[node.function], {"malloc", "calloc", "realloc", "operator new"});
}

// A JNI function, or a Java method outside Android's and the languages' own packages.
bool is_apps_own(const Run& trace, const StackNode& node) {
  if (trace.capture.is_apple) return apple::is_own_code(trace, node);
  const std::string_view function = trace.strings[node.function];
  if (function.starts_with("Java_"))
    return !starts_with_any(function, {"Java_android_", "Java_java_", "Java_sun_"});
  return std::ranges::count(function, '.') >= 2 && function.find_first_of(":_") > function.find('.') &&
         !starts_with_any(function, {"android.", "androidx.", "com.android.", "dalvik.", "java.", "javax.",
                                     "jdk.", "kotlin", "libcore.", "sun."});
}

Message site_of(const Run& trace, StackId stack, bool with_lines) {
  const auto named = [&](const StackNode& node) {
    return short_label(trace, node) + (with_lines ? line_of(trace, node) : "");
  };
  const std::vector<StackNode> nodes = nodes_of(trace, stack);
  if (nodes.empty()) return say("code without a stack");
  auto site = std::ranges::find_if(nodes, [&](const StackNode& node) { return !is_plumbing(trace, node); });
  if (site == nodes.end()) site = nodes.begin();
  const auto own =
      std::find_if(site, nodes.end(), [&](const StackNode& node) { return is_apps_own(trace, node); });
  if (own == site || own == nodes.end()) return named(*site);
  return say("{} under {}", named(*site), named(*own));
}

// Equal weights keep the order of their keys.
template <class Key>
std::vector<std::pair<Key, double>> heaviest_of(const std::map<Key, double>& weights, std::size_t count) {
  std::vector<std::pair<Key, double>> sorted(weights.begin(), weights.end());
  std::ranges::sort(sorted, [](const auto& a, const auto& b) {
    return a.second != b.second ? a.second > b.second : a.first < b.first;
  });
  sorted.resize(std::min(sorted.size(), count));
  return sorted;
}

}  // namespace

std::vector<Finding::Stack> WeightedStacks::heaviest(const Run& trace) const {
  std::vector<Finding::Stack> stacks;
  for (const auto& [stack, weight] : heaviest_of(weights_, kMostStacks)) {
    std::vector<std::string> functions;
    for (const StackNode& node : nodes_of(trace, stack))
      functions.push_back(label(trace, node).english() + line_of(trace, node));
    std::ranges::reverse(functions);
    stacks.push_back({std::move(functions), weight});
  }
  return stacks;
}

std::vector<WeightedStacks::Site> WeightedStacks::top_sites(const Run& trace) const {
  std::map<std::string, double> by_site;
  std::map<std::string, StackId> heaviest_stacks;
  for (const auto& [stack, weight] : weights_) {
    const auto site = heaviest_stacks.try_emplace(site_of(trace, stack, false).english(), stack).first;
    if (weight > weights_.at(site->second)) site->second = stack;
    by_site[site->first] += weight;
  }
  std::vector<Site> sites;
  for (const auto& [id, weight] : heaviest_of(by_site, 3))
    sites.push_back({id, site_of(trace, heaviest_stacks[id], true), weight});
  return sites;
}

}  // namespace frameowl::findings
