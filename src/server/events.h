#pragma once

#include <functional>
#include <list>
#include <memory>
#include <mutex>

#include "server/http.h"

namespace frameowl::server {

// An item was added, changed or deleted.
inline Json library_event(const std::string& id) { return {{"type", "library"}, {"id", id}}; }

// Tells every open page and script what happens. Any thread may call it, and nobody waits for a client.
class Events {
 public:
  // `event` is an object with a "type". Hold no lock that a greeting takes.
  void publish(const Json& event);
  // For one with messages: it is written once for each language that a client reads.
  void publish_worded(const std::function<Json()>& write);
  // Sends the greeting, and then every event until the result is dropped, in this thread's language.
  std::shared_ptr<void> subscribe(Send send, const std::function<Json()>& greeting);
  bool has_clients() const;
  // Ends each subscription, now and later.
  void close();

 private:
  struct Client {
    Send send;
    catalog::Language language;
  };

  mutable std::mutex mutex_;
  std::list<Client> clients_;
  bool closed_ = false;
};

}  // namespace frameowl::server
