#pragma once

#include <condition_variable>
#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "base/parallel.h"

namespace frameowl {

// Takes pieces through a worker's three steps. A thread whose piece is not yet due for its commit leaves it
// to whoever commits the one before, and goes on with a spare worker.
template <class MakeWorker>
class OrderedPipeline {
 public:
  OrderedPipeline(unsigned threads, const MakeWorker& make_worker)
      : make_worker_(make_worker), unmade_(threads + kSpareWorkers) {}

  void work() {
    std::unique_lock lock(mutex_);
    try {
      while (!failed_ && !(ended_ && committed_ == fetched_)) {
        if (auto due = decoded_.extract(committed_)) {
          commit(std::move(due.mapped()), lock);
        } else if (!ended_ && !fetching_ && (unmade_ > 0 || !idle_.empty())) {
          fetch_and_decode(lock);
        } else {
          changed_.wait(lock);
        }
      }
    } catch (...) {
      if (!lock.owns_lock()) lock.lock();
      failed_ = true;
      changed_.notify_all();
      throw;
    }
  }

 private:
  using Worker = std::invoke_result_t<MakeWorker>;
  static constexpr unsigned kSpareWorkers = 2;

  std::unique_ptr<Worker> take_worker() {
    if (idle_.empty()) {
      --unmade_;
      return std::unique_ptr<Worker>(new Worker(make_worker_()));
    }
    std::unique_ptr<Worker> worker = std::move(idle_.back());
    idle_.pop_back();
    return worker;
  }

  void fetch_and_decode(std::unique_lock<std::mutex>& lock) {
    std::unique_ptr<Worker> worker = take_worker();
    fetching_ = true;
    lock.unlock();
    const bool has_piece = worker->fetch();
    lock.lock();
    fetching_ = false;
    ended_ = !has_piece;
    changed_.notify_all();
    if (!has_piece) return;
    const std::size_t turn = fetched_++;
    lock.unlock();
    worker->decode();
    lock.lock();
    decoded_[turn] = std::move(worker);
  }

  void commit(std::unique_ptr<Worker> worker, std::unique_lock<std::mutex>& lock) {
    lock.unlock();
    worker->commit();
    lock.lock();
    ++committed_;
    idle_.push_back(std::move(worker));
    changed_.notify_all();
  }

  const MakeWorker& make_worker_;
  std::mutex mutex_;
  std::condition_variable changed_;
  unsigned unmade_;
  std::vector<std::unique_ptr<Worker>> idle_;
  std::map<std::size_t, std::unique_ptr<Worker>> decoded_;
  std::size_t fetched_ = 0;
  std::size_t committed_ = 0;
  bool fetching_ = false;
  bool ended_ = false;
  bool failed_ = false;
};

// Reads a stream in pieces on several threads, with the same result as on one.
// Each worker from `make_worker()` repeats three steps:
//   bool fetch()    takes the next piece, one worker at a time; false at the end
//   void decode()   runs beside the other workers
//   void commit()   one worker at a time, in the order of the pieces
template <class MakeWorker>
void run_ordered_pipeline(unsigned threads, const MakeWorker& make_worker) {
  OrderedPipeline pipeline(threads, make_worker);
  parallel_for(threads, threads, [&](std::size_t) { pipeline.work(); });
}

}  // namespace frameowl
