#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/result/analysis.h"
#include "model/run.h"

namespace frameowl::html {

// What else runs on a phone is its owner's business. In a report for one app, these are the processes that
// have no part in a cause.
class Strangers {
 public:
  static constexpr std::string_view kName = "[other]";

  // Nobody.
  Strangers() = default;
  Strangers(const Run& run, const Analysis& analysis);

  bool has(ThreadId thread) const { return thread < threads_.size() && threads_[thread]; }
  // With kName for each of their packages, and for the activity that goes with it.
  std::string hidden_in(std::string text) const;

 private:
  bool is_theirs(std::string_view id) const;

  std::vector<bool> threads_;
  std::set<std::string, std::less<>> packages_;
  std::set<std::string, std::less<>> involved_;
};

}  // namespace frameowl::html
