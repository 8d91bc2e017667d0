#include "sim/app/workers.h"

#include <cstdio>

#include "devices/wire/fault.h"

namespace frameowl::sim {
namespace {

// Takes the job, so that its connection closes as soon as it ends.
void run(std::function<void()>&& job) noexcept {
  try {
    std::exchange(job, nullptr)();
  } catch (const LinkError& error) {
    if (error.is(devices::kBadData))
      std::fputs("frameowl-sim: dropped a client whose message was damaged\n", stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "frameowl-sim: dropped a client: %s\n", error.what());
  }
}

}  // namespace

void Workers::start(std::function<void()> job) {
  const std::scoped_lock lock(mutex_);
  workers_.remove_if([](Worker& worker) {
    if (worker.done) worker.thread.join();
    return !worker.thread.joinable();
  });
  Worker& worker = workers_.emplace_back();
  worker.thread = std::thread([&worker, job = std::move(job)]() mutable {
    run(std::move(job));
    worker.done = true;
  });
}

void Workers::join() {
  while (true) {
    std::list<Worker> running;
    {
      const std::scoped_lock lock(mutex_);
      running.swap(workers_);
    }
    if (running.empty()) return;
    for (Worker& worker : running) worker.thread.join();
  }
}

}  // namespace frameowl::sim
