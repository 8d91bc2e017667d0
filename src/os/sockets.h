#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "os/deadline.h"

// Every descriptor made here is non-blocking, and is not inherited by other programs.
namespace frameowl {

struct HostPort {
  std::string host;
  std::uint16_t port = 0;

  std::string text() const;
};

// Reads HOST:PORT or [IPV6]:PORT; given a default port, also a bare host.
HostPort parse_host_port(std::string_view text, std::optional<std::uint16_t> default_port = {});

// The host is an IP address or "localhost". Throws kUnreachable when nothing listens.
Descriptor connect_tcp(const HostPort& address, const Deadline& deadline);

// The IP address of a name, or empty if it is unknown.
std::string look_up_host(const std::string& name, const Deadline& deadline);

// Takes HOST:PORT, or a Unix socket as PATH, UNIX:PATH or unix://PATH.
Descriptor connect_endpoint(std::string_view endpoint, const Deadline& deadline);

std::pair<Descriptor, Descriptor> socket_pair();

// A second number for the same socket, which its taker closes.
int duplicate_socket(int number);
// Tells the other side that nothing more will be sent.
void end_output(int socket_number);
// The same, and nothing more is received either.
void end_connection(int socket_number);

// Both move what they can without waiting, which may be nothing. Missing once the other side has closed.
std::optional<std::size_t> receive_some(const Descriptor& socket, std::span<char> buffer);
std::optional<std::size_t> send_some(const Descriptor& socket, std::string_view bytes);

class LoopbackListener {
 public:
  // Port 0 takes a free one.
  explicit LoopbackListener(std::uint16_t port);

  HostPort address() const { return {"127.0.0.1", port_}; }
  // Empty if nobody came in time.
  Descriptor accept(const Deadline& deadline);

 private:
  Descriptor socket_;
  std::uint16_t port_;
};

}  // namespace frameowl
