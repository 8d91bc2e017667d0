#pragma once

#include <deque>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "json/json.h"
#include "os/deadline.h"

namespace frameowl::server {

// Slow requests, which another request can watch or stop by the id that their client gave them. Any thread
// may call it.
class Jobs {
 public:
  // Is listed for as long as it lives.
  class Job {
   public:
    Job(Jobs& jobs, std::string id, std::string kind);
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    ~Job();

    const std::shared_ptr<Cancellation>& stop() const { return stop_; }
    // It has begun the part that takes so long.
    void expect(std::optional<Nanos> length);

   private:
    friend class Jobs;

    Jobs& jobs_;
    std::string id_;
    std::string kind_;
    std::shared_ptr<Cancellation> stop_ = std::make_shared<Cancellation>();
    Nanos began_ = 0;
    std::optional<Nanos> length_;
  };

  Json list() const;
  // Also one that is about to begin, since its request may have been overtaken.
  void stop(const std::string& id);
  // Stops all, now and later.
  void close();

 private:
  mutable std::mutex mutex_;
  std::list<Job*> running_;
  std::deque<std::string> stopped_;
  bool closed_ = false;
};

}  // namespace frameowl::server
