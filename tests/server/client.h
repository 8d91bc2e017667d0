#pragma once

#include <future>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "devices/wire/stream.h"
#include "os/sockets.h"
#include "server/server.h"
#include "tests/support/files.h"

namespace frameowl::test {

// An empty value takes a usual header away.
using Headers = std::map<std::string, std::string>;

struct Answer {
  int status = 0;
  std::string head;
  std::string body;

  nlohmann::json json() const { return nlohmann::json::parse(body); }
};

class EventStream {
 public:
  explicit EventStream(devices::Stream stream) : stream_(std::move(stream)) {}

  // Skips those of other types. Throws if the server hangs up.
  nlohmann::json next(std::string_view type);

 private:
  devices::Stream stream_;
};

class Client {
 public:
  // As the server prints it.
  explicit Client(const std::string& url);

  Answer ask(const std::string& method, const std::string& target, const std::string& body = "",
             const Headers& headers = {}) const;
  // Sends the bytes as they are.
  Answer exchange(const std::string& bytes) const;
  // Both fail the test unless the server agrees.
  nlohmann::json get(const std::string& target) const { return send("GET", target); }
  nlohmann::json send(const std::string& method, const std::string& target,
                      const std::string& body = "") const;
  EventStream events() const;
  std::string head(const std::string& method, const std::string& target, Headers headers) const;

  HostPort address;
  std::string token;
};

// A server in this process, with a library of its own unless it is given one.
class Workbench {
 public:
  explicit Workbench(server::Options options = {});
  ~Workbench() { stop(); }

  void stop();
  const Client* operator->() const { return &*client_; }

 private:
  TempDir home_;
  std::shared_ptr<Cancellation> stop_;
  std::future<void> serving_;
  std::optional<Client> client_;
};

}  // namespace frameowl::test
