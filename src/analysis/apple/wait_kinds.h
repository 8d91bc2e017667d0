#pragma once

#include <optional>
#include <span>
#include <vector>

#include "analysis/result/cause.h"
#include "analysis/result/frame.h"
#include "model/run.h"

// Why a thread of an iPhone waited, as its system calls and its stacks tell.
namespace frameowl::apple {

struct WaitKind {
  Cause cause = Cause::kUnknown;
  // A thread with nothing to do waits like this too.
  bool may_be_idle = false;
};

// Of a system call's slice or a page-in; missing for any other.
std::optional<WaitKind> kind_of_slice(const Run& run, const Slice& slice);

// The thread's samples in that time, in their order.
std::vector<const StackSample*> samples_in(std::span<const StackSample> all, const Work& work);

// Where the thread stood in that wait: sampled during it, or at the system call around it. Else kNone.
StackId stack_of_wait(const Run& run, const Work& wait);

// By the system call around it, else by its stack.
std::optional<WaitKind> kind_of_wait(const Run& run, const Work& wait);

// The time that a thread's samples stand for, in order and apart.
std::vector<Interval> sampled_time(std::span<const StackSample> all, std::string_view weight_unit,
                                   const Work& work);

bool is_own_code(const Run& run, const StackNode& node);

}  // namespace frameowl::apple
