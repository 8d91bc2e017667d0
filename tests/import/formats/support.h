#pragma once

#include <gmock/gmock.h>

#include <random>

#include "import/open_run.h"
#include "tests/support/damage.h"
#include "tests/support/files.h"

namespace frameowl::test {

using Texts = std::vector<std::string>;

inline Run opened(std::string_view bytes) { return read_any_trace(open_memory(bytes), "file", 1); }

// Its cause and next step.
inline std::string refusal_of(std::string_view bytes) {
  try {
    opened(bytes);
  } catch (const Error& error) {
    return error.cause().english() + ". " + error.next_step().english();
  }
  return "accepted";
}

// The reason of each stretch that the source did not see, or saw with doubt.
inline Texts faults_of(const Run& run, Source source) {
  const Coverage coverage = run.observed.at(source).coverage({0, kMaxTime}, run.span);
  Texts reasons;
  for (const Gap& gap : coverage.unseen) reasons.emplace_back(gap.reason);
  for (const Gap& gap : coverage.doubtful) reasons.push_back(std::string(gap.reason) + "?");
  return reasons;
}

// The innermost first, each as "function file:line", with a plus before one that was inlined.
inline Texts calls_of(const Run& run, StackId stack) {
  Texts calls;
  for (; stack != kNone; stack = run.profile.stacks[stack].caller) {
    const StackNode& node = run.profile.stacks[stack];
    calls.push_back(fmt::format("{}{}", node.inlined ? "+" : "", run.strings[node.function]));
    if (node.line != 0) calls.back() += fmt::format(" {}:{}", run.strings[node.file], node.line);
  }
  return calls;
}

inline std::string little_endian_of(std::uint64_t value, int size) {
  std::string bytes;
  for (; size > 0; --size, value >>= 8) bytes += static_cast<char>(value & 0xFF);
  return bytes;
}

// No cut of the file passes for whole, and no damage does worse than an Error.
inline void expect_cuts_and_damage_are_told(const std::string& file, Source source, std::size_t from = 0) {
  for (std::size_t size = from; size < file.size(); ++size) {
    const std::string_view cut = std::string_view(file).substr(0, size);
    if (refusal_of(cut) != "accepted") continue;
    EXPECT_THAT(faults_of(opened(cut), source), testing::Contains("cut-file?")) << size;
  }
  std::mt19937 random(1);
  int accepted = 0;
  for (int round = 0; round < 500; ++round)
    accepted += refusal_of(damaged(file, random)) == "accepted" ? 1 : 0;
  EXPECT_GT(accepted, 0);
  EXPECT_LT(accepted, 500);
}

}  // namespace frameowl::test
