#include "devices/ios/link/tunnel_daemon.h"

#include "devices/ios/link/lockdown.h"
#include "devices/wire/fault.h"
#include "model/raw_json.h"

namespace frameowl::devices::ios {
namespace {

constexpr std::size_t kMaxResponse = 1 << 20;

// Null if no daemon is there, or it has no such page. With HTTP/1.0 the body comes whole, then the end.
RawValue get_json(const HostPort& daemon, const std::string& path, const Deadline& deadline) {
  std::string response;
  try {
    Stream stream(connect_tcp(daemon, deadline), say("the tunnel daemon at {}", daemon.text()));
    stream.write("GET " + path + " HTTP/1.0\r\nHost: " + daemon.text() + "\r\n\r\n", deadline);
    while (response.size() < kMaxResponse) {
      stream.read_some(response, deadline);
      deadline.check(stream.peer());
    }
  } catch (const LinkError& error) {
    if (!error.is(kDisconnected) && !error.is(kUnreachable)) throw;
  }
  const std::size_t body = response.find("\r\n\r\n");
  return body == std::string::npos ? RawValue() : parse_json(response.substr(body)).value_or(RawValue());
}

std::optional<HostPort> ask_daemon(const HostPort& daemon, const std::string& udid,
                                   const Deadline& deadline) {
  const RawValue by_phone = get_json(daemon, "/", deadline);
  if (const RawValue& tunnel = by_phone[udid].at(0); tunnel.has_keys()) {
    return HostPort{tunnel["tunnel-address"].text(), to_port(tunnel["tunnel-port"].integer())};
  }
  const RawValue tunnels = get_json(daemon, "/tunnels", deadline);
  for (const RawValue& tunnel : tunnels.items()) {
    // The kernel has no route into a tunnel in the daemon's own user space.
    if (tunnel["udid"].text() != udid || tunnel["userspaceTun"].is_true()) continue;
    return HostPort{tunnel["address"].text(), to_port(tunnel["rsdPort"].integer())};
  }
  return std::nullopt;
}

}  // namespace

std::optional<HostPort> find_external_tunnel(const std::string& udid, const LinkOptions& options) {
  const Deadline deadline = options.wait_limit.deadline();
  for (const std::string& daemon : options.tunnel_daemons) {
    if (std::optional<HostPort> tunnel = ask_daemon(parse_host_port(daemon), udid, deadline)) return tunnel;
  }
  return std::nullopt;
}

}  // namespace frameowl::devices::ios
