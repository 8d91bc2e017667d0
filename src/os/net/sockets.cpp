#include "os/sockets.h"

#include <algorithm>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/local/connect_pair.hpp>
#include <boost/asio/local/stream_protocol.hpp>
#include <future>
#include <thread>

#include "base/text.h"
#include "os/host.h"
#include "os/host_calls.h"
#include "os/link_error.h"
#include "os/net/asio.h"
#include "os/system_reason.h"

// NOLINTBEGIN(bugprone-unused-return-value): older Asio returns the failure that it has also stored.
namespace frameowl {
namespace {

using Failure = boost::system::error_code;
using Tcp = asio::ip::tcp;
using Protocol = asio::generic::stream_protocol;
using Acceptor = asio::basic_socket_acceptor<Protocol, asio::io_context::executor_type>;

// How soon a connection or a look-up that is under way sees that it was cancelled.
constexpr std::chrono::milliseconds kCancellationPeriod(20);

asio::io_context& resting_context() {
  static auto& context = *new asio::io_context;
  return context;
}

Message reason_of(const Failure& failure) {
  const boost::system::error_condition portable = failure.default_error_condition();
  if (portable.category() == boost::system::generic_category()) return system_reason(portable.value());
  return failure.message();
}

void require_opened(const Failure& failure) {
  if (!failure) return;
  throw Error(Error::Kind::kDevice, say("cannot open a socket: {}", reason_of(failure)),
              kHost == Host::kWindows ? say("Close other programs.")
                                      : say("Close other programs, or raise `ulimit -n`."));
}

// Takes it over from any context.
template <class Socket>
Descriptor adopt(Socket& opened) {
  auto own = std::make_unique<OpenSocket>(OpenSocket{AnySocket(resting_context())});
  Failure failure;
  own->socket.assign(Tcp::v4(), opened.release(), failure);
  if (!failure) own->socket.non_blocking(true, failure);
  require_opened(failure);
  // A Unix socket has no such delay.
  own->socket.set_option(Tcp::no_delay(true), failure);
  const auto number = static_cast<int>(own->socket.native_handle());
  host::keep_from_children(number);
#ifdef SO_NOSIGPIPE
  const int on = 1;
  setsockopt(number, SOL_SOCKET, SO_NOSIGPIPE, &on, sizeof on);
#endif
  return Descriptor(number, own.release());
}

std::optional<std::size_t> bytes_moved(std::size_t count, const Failure& failure) {
  const bool is_open = !failure || failure == asio::error::would_block || failure == asio::error::interrupted;
  return is_open ? std::optional(count) : std::nullopt;
}

std::string numeric_host(const std::string& name) {
  Failure failure;
  // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): none, so it works offline.
  const auto found = Tcp::resolver(resting_context()).resolve(name, "", Tcp::resolver::flags(), failure);
  if (found.empty()) return {};
  // An adb server listens on IPv4, so that is taken where a name has both.
  const auto best = std::find_if(found.begin(), found.end(),
                                 [](const auto& entry) { return entry.endpoint().address().is_v4(); });
  return (best != found.end() ? best : found.begin())->endpoint().address().to_string();
}

Descriptor connect_to(const Protocol::endpoint& address, bool is_loopback, const std::string& name,
                      const Deadline& deadline) {
  std::optional<Failure> outcome;
  const Reactor reactor;
  AnySocket socket(reactor.context());
  Failure failure;
  socket.open(address.protocol(), failure);
  require_opened(failure);
  host::keep_from_children(static_cast<int>(socket.native_handle()));
  if (is_loopback) host::prepare_loopback_socket(static_cast<int>(socket.native_handle()));
  socket.async_connect(address, [&outcome](const Failure& result) { outcome = result; });
  while (!outcome) {
    if (reactor.context().run_one_for(kCancellationPeriod) == 0) deadline.check(name);
  }
  if (*outcome) throw LinkError(kUnreachable, say("cannot reach {}: {}", name, reason_of(*outcome)));
  return adopt(socket);
}

void shut_down(int number, AnySocket::shutdown_type what) {
  const Reactor reactor;
  Failure ignored;
  BorrowedSocket(reactor, number).socket().shutdown(what, ignored);
}

[[noreturn]] void bad_address(std::string_view text) {
  throw Error(Error::Kind::kUsage, say("\"{}\" is not an address", text),
              say("Write an IP address and a port, such as 192.168.1.20:62078 or [fd12::1]:58783."));
}

Descriptor connect_unix(std::string_view path, const Deadline& deadline) {
  constexpr std::size_t kLongestPath = sizeof(asio::detail::sockaddr_un_type::sun_path) - 1;
  if (path.empty() || path.size() > kLongestPath) bad_address(path);
  const std::string name(path);
  return connect_to(asio::local::stream_protocol::endpoint(name), false, name, deadline);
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
  Failure failure;
  const asio::ip::address host =
      asio::ip::make_address(address.host == "localhost" ? "127.0.0.1" : address.host, failure);
  if (failure) bad_address(address.text());
  return connect_to(Tcp::endpoint(host, address.port), host.is_loopback(), address.text(), deadline);
}

// A look-up takes no deadline, so it gets a thread that can be left behind.
std::string look_up_host(const std::string& name, const Deadline& deadline) {
  std::packaged_task<std::string()> task([name] { return numeric_host(name); });
  std::future<std::string> answer = task.get_future();
  std::thread(std::move(task)).detach();
  while (answer.wait_for(kCancellationPeriod) != std::future_status::ready)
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

#ifdef _WIN32

// Windows has no pairs, so this is a connection to itself. Another program could come first.
std::pair<Descriptor, Descriptor> socket_pair() {
  try {
    Tcp::acceptor listener(resting_context(), {asio::ip::address_v4::loopback(), 0}, false);
    Tcp::socket first(resting_context());
    first.connect(listener.local_endpoint());
    Tcp::socket second(resting_context());
    for (Tcp::endpoint peer; peer != first.local_endpoint(); listener.accept(second, peer)) second.close();
    return {adopt(first), adopt(second)};
  } catch (const boost::system::system_error& error) {
    require_opened(error.code());
    throw;
  }
}

int duplicate_socket(int number) {
  WSAPROTOCOL_INFOW facts{};
  if (WSADuplicateSocketW(number, GetCurrentProcessId(), &facts) != 0) return -1;
  return static_cast<int>(WSASocketW(FROM_PROTOCOL_INFO, FROM_PROTOCOL_INFO, FROM_PROTOCOL_INFO, &facts, 0,
                                     WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT));
}

#else

std::pair<Descriptor, Descriptor> socket_pair() {
  asio::local::stream_protocol::socket first(resting_context());
  asio::local::stream_protocol::socket second(resting_context());
  Failure failure;
  asio::local::connect_pair(first, second, failure);
  require_opened(failure);
  if constexpr (kHost == Host::kMacOs) {
    // It begins with 8 kB, and all that a phone's tunnel carries passes through here.
    for (auto* end : {&first, &second}) end->set_option(AnySocket::send_buffer_size(256 << 10), failure);
  }
  return {adopt(first), adopt(second)};
}

int duplicate_socket(int number) { return fcntl(number, F_DUPFD_CLOEXEC, 0); }

#endif

void end_output(int socket_number) { shut_down(socket_number, AnySocket::shutdown_send); }
void end_connection(int socket_number) { shut_down(socket_number, AnySocket::shutdown_both); }

std::optional<std::size_t> receive_some(const Descriptor& socket, std::span<char> buffer) {
  if (socket.socket() == nullptr) return std::nullopt;
  Failure failure;
  const std::size_t count =
      socket.socket()->socket.receive(asio::buffer(buffer.data(), buffer.size()), 0, failure);
  return bytes_moved(count, failure);
}

std::optional<std::size_t> send_some(const Descriptor& socket, std::string_view bytes) {
  // Windows takes all or nothing, however much that is.
  constexpr std::size_t kMostBytes = 1 << 20;
  if (socket.socket() == nullptr) return std::nullopt;
  Failure failure;
  const std::size_t count = socket.socket()->socket.send(
      asio::buffer(bytes.data(), std::min(bytes.size(), kMostBytes)), 0, failure);
  return bytes_moved(count, failure);
}

LoopbackListener::LoopbackListener(std::uint16_t port) {
  Tcp::acceptor listener(resting_context());
  Failure failure;
  listener.open(Tcp::v4(), failure);
  require_opened(failure);
  // On Windows that would share the port with whoever has it.
  if (kHost != Host::kWindows) listener.set_option(Tcp::acceptor::reuse_address(true), failure);
  listener.bind({asio::ip::address_v4::loopback(), port}, failure);
  if (!failure) listener.listen(Tcp::acceptor::max_listen_connections, failure);
  if (failure) {
    throw Error(Error::Kind::kUsage, say("cannot listen on port {}: {}", port, reason_of(failure)),
                say("Choose another --port, or 0 for any free one."));
  }
  port_ = listener.local_endpoint().port();
  socket_ = adopt(listener);
}

Descriptor LoopbackListener::accept(const Deadline& deadline) {
  if (!deadline.wait({socket_.number()})) return Descriptor();
  const Reactor reactor;
  Acceptor listener(reactor.context());
  listener.assign(Tcp::v4(), socket_.number());
  AnySocket accepted(reactor.context());
  Failure failure;
  listener.non_blocking(true, failure);
  listener.accept(accepted, failure);
  listener.release();
  return failure ? Descriptor() : adopt(accepted);
}

}  // namespace frameowl
// NOLINTEND(bugprone-unused-return-value)
