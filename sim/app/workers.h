#pragma once

#include <atomic>
#include <functional>
#include <list>
#include <mutex>
#include <thread>

namespace frameowl::sim {

// A thread for each connection. A job ends by returning or throwing.
class Workers {
 public:
  ~Workers() { join(); }

  void start(std::function<void()> job);
  // Waits for all jobs, and for those that they start.
  void join();

 private:
  struct Worker {
    std::atomic<bool> done = false;
    std::thread thread;
  };

  std::mutex mutex_;
  std::list<Worker> workers_;
};

}  // namespace frameowl::sim
