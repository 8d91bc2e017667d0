#pragma once

#include <condition_variable>
#include <cstddef>
#include <mutex>

#include "base/parallel.h"

namespace frameowl {

// Reads a stream in pieces on several threads, with the same result as on one.
// Each thread makes one worker with `make_worker()` and repeats its three steps:
//   bool fetch()    takes the next piece, one thread at a time; false at the end
//   void decode()   runs beside the other threads
//   void commit()   one thread at a time, in the order of the pieces
template <class MakeWorker>
void run_ordered_pipeline(unsigned threads, const MakeWorker& make_worker) {
  std::mutex fetch_mutex;
  std::size_t fetched = 0;
  bool ended = false;
  std::mutex commit_mutex;
  std::condition_variable turn_changed;
  std::size_t committed = 0;
  bool failed = false;

  const auto step = [&](auto& worker) {
    std::unique_lock fetching(fetch_mutex);
    if (ended) return false;
    ended = true;  // Stays so if fetch() throws.
    if (!worker.fetch()) return false;
    ended = false;
    const std::size_t turn = fetched++;
    fetching.unlock();

    worker.decode();

    std::unique_lock committing(commit_mutex);
    turn_changed.wait(committing, [&] { return failed || committed == turn; });
    if (failed) return false;
    worker.commit();
    ++committed;
    turn_changed.notify_all();
    return true;
  };

  parallel_for(threads, threads, [&](std::size_t) {
    try {
      auto worker = make_worker();
      while (step(worker)) {
      }
    } catch (...) {
      const std::scoped_lock lock(commit_mutex);
      failed = true;
      turn_changed.notify_all();
      throw;
    }
  });
}

}  // namespace frameowl
