#pragma once

#include <cstddef>
#include <functional>

namespace frameowl {

unsigned core_count();

// Calls work(0) to work(count - 1) on up to `threads` threads, the caller's among them.
// An exception stops the calls not yet begun, and is rethrown here.
void parallel_for(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work);

}  // namespace frameowl
