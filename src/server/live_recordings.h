#pragma once

#include <future>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "app/library/library.h"
#include "app/phones/phones.h"
#include "server/events.h"

namespace frameowl::recorder {
struct Options;
}

namespace frameowl::server {

struct LiveRequest {
  // Empty names it after the app.
  std::string name;
  bool flight = false;
  // Its path is chosen by the library.
  recorder::Options& options;
  // Tags of the library's alone, which need no value.
  std::vector<std::string> labels;
};

// The recordings that this server is making, one for each phone at most. Each has a thread, and needs no
// client. Any thread may call it.
class LiveRecordings {
 public:
  LiveRecordings(library::Library& library, Events& events) : library_(library), events_(events) {}
  ~LiveRecordings() { close(); }

  // These answer in the schemas of docs/openapi.yaml.
  Json start(const phones::AttachedPhone& phone, const LiveRequest& request);
  Json list() const;
  Json mark(const std::string& id, const std::string& kind, const std::string& text);
  // Both return once the files are finished. After close() nothing can be started.
  void stop(const std::string& id);
  void close();

 private:
  struct Run;

  void take_phone(const std::string& phone, const std::shared_ptr<Run>& run);
  void free_phone(const std::string& phone);
  void prepare(Run& run, const phones::AttachedPhone& phone, const LiveRequest& request);
  void record(const std::string& phone, Run& run);
  std::shared_ptr<Run> find(const std::string& id) const;

  library::Library& library_;
  Events& events_;
  mutable std::mutex mutex_;
  // By phone.
  std::map<std::string, std::shared_ptr<Run>> runs_;
  std::list<std::future<void>> threads_;
  bool closed_ = false;
};

}  // namespace frameowl::server
