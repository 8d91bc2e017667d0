#pragma once

#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "devices/live/source.h"

namespace frameowl::recorder {

// Runs a source on a thread of its own, so that a slow disk never delays the stamping of events.
class Feed {
 public:
  struct Screenshot {
    Nanos taken = 0;
    std::string image;
  };
  struct Batch {
    std::vector<RawEvent> events;
    std::vector<Screenshot> screenshots;
  };

  // `stop` is the source's own.
  Feed(devices::LiveSource& source, std::shared_ptr<Cancellation> stop);
  ~Feed() { end(); }

  // What has come since the last call.
  Batch take();
  // Waits that long, or until the source is told to stop. A source that fails tells itself so.
  void wait(Nanos length) const;
  // Stops the source, and waits for its last events.
  void end();
  // Why the source gave up, if it did. Known after end().
  std::exception_ptr failure() const { return failure_; }

 private:
  void run(devices::LiveSource& source);

  std::shared_ptr<Cancellation> stop_;
  std::mutex mutex_;
  Batch pending_;
  std::exception_ptr failure_;
  std::thread thread_;
};

}  // namespace frameowl::recorder
