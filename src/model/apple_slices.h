#pragma once

#include <string_view>

// The names of slices that readers make from what Apple's kernel and frameworks record.
namespace frameowl {

// Followed by the kernel's name for the call, as in "syscall pread".
constexpr std::string_view kSystemCallSlice = "syscall ";
constexpr std::string_view kPageInSlice = "page-in";
// Followed by the kind of request and its entity, as in "Core Data fetch Album".
constexpr std::string_view kCoreDataSlice = "Core Data ";
// The thread had nothing to do.
constexpr std::string_view kRunLoopWaitSlice = "run loop: waiting for events";

}  // namespace frameowl
