#include "os/sockets.h"

#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <array>
#include <future>
#include <thread>

#include "base/text.h"
#include "os/link_error.h"
#include "os/system_reason.h"

namespace frameowl {
namespace {

std::optional<std::size_t> bytes_moved(ssize_t count) {
  if (count >= 0) return count;
  return errno == EAGAIN || errno == EINTR ? std::optional<std::size_t>(0) : std::nullopt;
}

std::string numeric_host(const std::string& name) {
  addrinfo* found = nullptr;
  if (getaddrinfo(name.c_str(), nullptr, nullptr, &found) != 0) return {};
  // An adb server listens on IPv4, so that is taken where a name has both.
  const addrinfo* best = found;
  while (best->ai_family != AF_INET && best->ai_next != nullptr) best = best->ai_next;
  std::array<char, NI_MAXHOST> text{};
  getnameinfo(best->ai_addr, best->ai_addrlen, text.data(), text.size(), nullptr, 0, NI_NUMERICHOST);
  freeaddrinfo(found);
  return text.data();
}

void switch_on(const Descriptor& socket, int level, int option) {
  const int on = 1;
  setsockopt(socket.number(), level, option, &on, sizeof on);
}

Descriptor adopt(int number) {
  if (number < 0) {
    throw Error(Error::Kind::kDevice, say("cannot open a socket: {}", system_reason(errno)),
                say("Close other programs, or raise `ulimit -n`."));
  }
  fcntl(number, F_SETFL, O_NONBLOCK);
  fcntl(number, F_SETFD, FD_CLOEXEC);
  return Descriptor(number);
}

Descriptor connect_to(const sockaddr* address, socklen_t size, const std::string& name,
                      const Deadline& deadline) {
  Descriptor result = adopt(socket(address->sa_family, SOCK_STREAM, 0));
  int error = connect(result.number(), address, size) == 0 ? 0 : errno;
  if (error == EINPROGRESS) {
    if (!deadline.wait({result.number(), false, true})) deadline.check(name);
    socklen_t error_size = sizeof error;
    getsockopt(result.number(), SOL_SOCKET, SO_ERROR, &error, &error_size);
  }
  if (error != 0) throw LinkError(kUnreachable, say("cannot reach {}: {}", name, system_reason(error)));
  return result;
}

[[noreturn]] void bad_address(std::string_view text) {
  throw Error(Error::Kind::kUsage, say("\"{}\" is not an address", text),
              say("Write an IP address and a port, such as 192.168.1.20:62078 or [fd12::1]:58783."));
}

Descriptor connect_unix(std::string_view path, const Deadline& deadline) {
  sockaddr_un address{};
  address.sun_family = AF_UNIX;
  if (path.empty() || path.size() >= sizeof address.sun_path) bad_address(path);
  path.copy(address.sun_path, path.size());
  return connect_to(reinterpret_cast<sockaddr*>(&address), sizeof address, std::string(path), deadline);
}

}  // namespace

std::string HostPort::text() const {
  return (host.find(':') == std::string::npos ? host : "[" + host + "]") + ":" + std::to_string(port);
}

HostPort parse_host_port(std::string_view text, std::optional<std::uint16_t> default_port) {
  const std::size_t colon = text.rfind(':');
  const bool has_port =
      colon != std::string_view::npos && (text.find(':') == colon || text[colon - 1] == ']');
  std::string_view host = has_port ? text.substr(0, colon) : text;
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  const std::uint16_t port =
      (has_port ? to_number<std::uint16_t>(text.substr(colon + 1)) : default_port).value_or(0);
  if (host.empty() || port == 0) bad_address(text);
  return {std::string(host), port};
}

Descriptor connect_tcp(const HostPort& address, const Deadline& deadline) {
  addrinfo hints{};
  hints.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV;
  hints.ai_socktype = SOCK_STREAM;
  const std::string host = address.host == "localhost" ? "127.0.0.1" : address.host;
  addrinfo* found = nullptr;
  if (getaddrinfo(host.c_str(), std::to_string(address.port).c_str(), &hints, &found) != 0) {
    bad_address(address.text());
  }
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> owner(found, freeaddrinfo);
  Descriptor result = connect_to(found->ai_addr, found->ai_addrlen, address.text(), deadline);
  switch_on(result, IPPROTO_TCP, TCP_NODELAY);
  return result;
}

// A look-up takes no deadline, so it gets a thread that can be left behind.
std::string look_up_host(const std::string& name, const Deadline& deadline) {
  std::packaged_task<std::string()> task([name] { return numeric_host(name); });
  std::future<std::string> answer = task.get_future();
  std::thread(std::move(task)).detach();
  while (answer.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready)
    deadline.check(say("the name server"));
  return answer.get();
}

Descriptor connect_endpoint(std::string_view endpoint, const Deadline& deadline) {
  for (const std::string_view prefix : {"unix://", "UNIX:", "unix:"}) {
    if (endpoint.starts_with(prefix)) return connect_unix(endpoint.substr(prefix.size()), deadline);
  }
  if (endpoint.starts_with("tcp://")) endpoint.remove_prefix(6);
  if (endpoint.find('/') != std::string_view::npos) return connect_unix(endpoint, deadline);
  return connect_tcp(parse_host_port(endpoint), deadline);
}

std::pair<Descriptor, Descriptor> socket_pair() {
  int ends[2] = {-1, -1};
  socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
  return {adopt(ends[0]), adopt(ends[1])};
}

int duplicate_socket(int number) { return fcntl(number, F_DUPFD_CLOEXEC, 0); }
void end_output(int socket_number) { shutdown(socket_number, SHUT_WR); }

std::optional<std::size_t> receive_some(const Descriptor& socket, std::span<char> buffer) {
  const ssize_t count = recv(socket.number(), buffer.data(), buffer.size(), 0);
  return count == 0 ? std::nullopt : bytes_moved(count);
}

std::optional<std::size_t> send_some(const Descriptor& socket, std::string_view bytes) {
  return bytes_moved(send(socket.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL));
}

LoopbackListener::LoopbackListener(std::uint16_t port) : socket_(adopt(socket(AF_INET, SOCK_STREAM, 0))) {
  switch_on(socket_, SOL_SOCKET, SO_REUSEADDR);
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_port = htons(port);
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  socklen_t size = sizeof address;
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  if (bind(socket_.number(), generic, size) != 0 || listen(socket_.number(), SOMAXCONN) != 0) {
    throw Error(Error::Kind::kUsage, say("cannot listen on port {}: {}", port, system_reason(errno)),
                say("Choose another --port, or 0 for any free one."));
  }
  getsockname(socket_.number(), generic, &size);
  port_ = ntohs(address.sin_port);
}

Descriptor LoopbackListener::accept(const Deadline& deadline) {
  if (!deadline.wait({socket_.number()})) return Descriptor();
  const int number = ::accept(socket_.number(), nullptr, nullptr);
  if (number < 0) return Descriptor();
  Descriptor result = adopt(number);
  switch_on(result, IPPROTO_TCP, TCP_NODELAY);
  return result;
}

}  // namespace frameowl
