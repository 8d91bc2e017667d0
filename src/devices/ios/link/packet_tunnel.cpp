#include "devices/ios/link/packet_tunnel.h"

#include <lwip/init.h>
#include <lwip/ip6.h>
#include <lwip/netif.h>
#include <lwip/tcp.h>
#include <lwip/timeouts.h>

#include <cstring>
#include <deque>
#include <list>
#include <mutex>
#include <thread>
#include <vector>

#include "devices/ios/link/tcp_bridge.h"
#include "devices/wire/bytes.h"
#include "os/sockets.h"

namespace frameowl::devices::ios {
namespace {

constexpr std::size_t kIpv6HeaderSize = 40;
constexpr std::size_t kMaxUnsentPackets = 16384;
constexpr std::size_t kBytesPerTurn = 256 << 10;
constexpr int kTimerMs = 100;

// lwIP is one stack for the whole process. Each tunnel is an interface of it, to which its connections
// are bound; its own thread is never started, so none outlives the tunnels.
std::unique_lock<std::mutex> lock_lwip() {
  static std::mutex mutex;
  static bool started = false;
  std::unique_lock lock(mutex);
  if (!std::exchange(started, true)) lwip_init();
  return lock;
}

ip_addr_t parse_address(const std::string& text) {
  ip_addr_t address{};
  if (ipaddr_aton(text.c_str(), &address) == 0 || !IP_IS_V6_VAL(address))
    bad_data(say("a tunnel without an IPv6 address"));
  return address;
}

}  // namespace

class PacketTunnel::Stack {
 public:
  Stack(Stream packets, const std::string& own_address, std::int64_t mtu, const Listeners& listeners)
      : packets_(std::move(packets)), address_(parse_address(own_address)) {
    if (mtu < 1280 || mtu > UINT16_MAX) bad_data(say("a tunnel with an impossible packet size"));
    const auto lock = lock_lwip();
    netif_add_noaddr(&interface_, this, [](netif*) -> err_t { return ERR_OK; }, ip6_input);
    interface_.output_ip6 = output;
    interface_.mtu = interface_.mtu6 = mtu;
    netif_ip6_addr_set(&interface_, 0, ip_2_ip6(&address_));
    netif_ip6_addr_set_state(&interface_, 0, IP6_ADDR_PREFERRED);
    netif_set_up(&interface_);
    for (const auto& [port, accept] : listeners) listen(port, accept);
    thread_ = std::thread([this] { run(); });
  }

  ~Stack() {
    open_ = false;
    wake();
    thread_.join();
    const auto lock = lock_lwip();
    for (const Listener& listener : listeners_) tcp_close(listener.socket);
    netif_remove(&interface_);
  }

  Descriptor connect(const std::string& address, std::uint16_t port) {
    const ip_addr_t remote = parse_address(address);
    if (is_own(&ip_2_ip6(&remote)->addr)) bad_data(say("a tunnel whose two ends have the same address"));
    auto [ours, theirs] = socket_pair();
    const auto lock = lock_lwip();
    if (!open_) throw LinkError(kDisconnected, say("the tunnel to the phone has closed"));
    tcp_pcb* connection = bound_socket(0);
    bridges_.emplace_back(connection, std::move(ours));
    if (tcp_connect(connection, &remote, port, nullptr) != ERR_OK) bridges_.pop_back();
    wake();
    return std::move(theirs);
  }

  bool is_open() const { return open_; }

 private:
  struct Listener {
    Stack* stack;
    tcp_pcb* socket;
    std::function<void(Descriptor)> accept;
  };

  static err_t output(netif* interface, pbuf* packet, const ip6_addr_t*) {
    std::string bytes(packet->tot_len, '\0');
    pbuf_copy_partial(packet, bytes.data(), packet->tot_len, 0);
    static_cast<Stack*>(interface->state)->outgoing_.push_back(std::move(bytes));
    return ERR_OK;
  }

  tcp_pcb* bound_socket(std::uint16_t port) {
    tcp_pcb* socket = tcp_new_ip_type(IPADDR_TYPE_V6);
    if (socket == nullptr) throw std::bad_alloc();
    tcp_bind_netif(socket, &interface_);
    tcp_bind(socket, &address_, port);
    return socket;
  }

  void listen(std::uint16_t port, std::function<void(Descriptor)> accept) {
    Listener& listener =
        listeners_.emplace_back(Listener{this, tcp_listen(bound_socket(port)), std::move(accept)});
    tcp_bind_netif(listener.socket, &interface_);  // Listening forgets it.
    tcp_arg(listener.socket, &listener);
    tcp_accept(listener.socket, [](void* self, tcp_pcb* connection, err_t error) -> err_t {
      if (error != ERR_OK) return error;
      const Listener& owner = *static_cast<Listener*>(self);
      auto [ours, theirs] = socket_pair();
      owner.stack->bridges_.emplace_back(connection, std::move(ours));
      owner.accept(std::move(theirs));
      return ERR_OK;
    });
  }

  void wake() const { send_some(wake_.second, "x"); }

  void run() noexcept {
    try {
      while (open_) turn();
    } catch (const std::exception&) {
      open_ = false;  // Those who use the connections find them closed, and report it.
    }
    const auto lock = lock_lwip();
    bridges_.clear();
  }

  void turn() {
    char wakes[64];
    receive_some(wake_.first, wakes);
    while (incoming_.size() < kBytesPerTurn && packets_.try_read(incoming_, kBytesPerTurn) > 0) {
    }
    const bool more_waiting = incoming_.size() >= kBytesPerTurn;
    std::vector<Awaited> watched{Awaited{wake_.first.number()}};
    {
      const auto lock = lock_lwip();
      take_packets();
      bridges_.remove_if([](TcpBridge& bridge) { return !bridge.pump(); });
      sys_check_timeouts();
      for (const TcpBridge& bridge : bridges_) watched.push_back(bridge.interest());
      for (std::string& packet : outgoing_) unsent_.push_back(std::move(packet));
      outgoing_.clear();
    }
    send_packets();
    watched.push_back({packets_.descriptor(), true, packets_.queued() > 0});
    if (!more_waiting && open_) wait_for_any(watched, kTimerMs * kMillisecond);
  }

  // The phone takes each read for one packet, and a write of several stalls the tunnel and then ends it.
  void send_packets() {
    for (packets_.try_flush(); packets_.queued() == 0 && !unsent_.empty(); unsent_.pop_front()) {
      packets_.queue(unsent_.front());
      packets_.try_flush();
    }
    if (unsent_.size() > kMaxUnsentPackets) throw LinkError(kTimeout, say("the phone has stopped reading"));
  }

  bool is_own(const void* address) const { return std::memcmp(address, &ip_2_ip6(&address_)->addr, 16) == 0; }

  void take_packets() {
    std::string_view rest = incoming_;
    while (rest.size() >= kIpv6HeaderSize) {
      const std::size_t size = kIpv6HeaderSize + load_be(rest.substr(4, 2));
      if ((rest[0] & 0xF0) != 0x60 || size > UINT16_MAX)
        bad_data(say("something that is not an IPv6 packet"));
      if (rest.size() < size) break;
      // Only TCP from elsewhere to here is of use. Answering its own address would need lwIP's thread.
      if (rest[6] == IP6_NEXTH_TCP && !is_own(&rest[8]) && is_own(&rest[24])) input(rest.substr(0, size));
      rest.remove_prefix(size);
    }
    incoming_.erase(0, incoming_.size() - rest.size());
  }

  // A reset belongs to no connection, so lwIP routes it by address, among the interfaces whose link is up.
  // Only this one's is, and only meanwhile.
  void input(std::string_view bytes) {
    pbuf* packet = pbuf_alloc(PBUF_RAW, bytes.size(), PBUF_RAM);
    if (packet == nullptr) return;
    pbuf_take(packet, bytes.data(), bytes.size());
    netif_set_flags(&interface_, NETIF_FLAG_LINK_UP);
    ip6_input(packet, &interface_);
    netif_clear_flags(&interface_, NETIF_FLAG_LINK_UP);
  }

  Stream packets_;
  std::string incoming_;
  std::deque<std::string> unsent_;
  const ip_addr_t address_;
  const std::pair<Descriptor, Descriptor> wake_ = socket_pair();
  std::atomic<bool> open_ = true;
  // These four need lwIP's lock.
  netif interface_{};
  std::vector<std::string> outgoing_;
  std::list<TcpBridge> bridges_;
  std::list<Listener> listeners_;
  std::thread thread_;
};

PacketTunnel::PacketTunnel(Stream packets, const std::string& own_address, std::int64_t mtu,
                           const Listeners& listeners)
    : stack_(std::make_unique<Stack>(std::move(packets), own_address, mtu, listeners)) {}

PacketTunnel::~PacketTunnel() = default;

Descriptor PacketTunnel::connect(const std::string& address, std::uint16_t port) {
  return stack_->connect(address, port);
}

bool PacketTunnel::is_open() const { return stack_->is_open(); }

}  // namespace frameowl::devices::ios
