#include "devices/ios/link/tcp_bridge.h"

#include <lwip/tcp.h>

#include <algorithm>
#include <array>

#include "os/sockets.h"

namespace frameowl::devices::ios {
namespace {

constexpr std::size_t kChunk = 16384;

}  // namespace

TcpBridge::TcpBridge(tcp_pcb* connection, Descriptor socket)
    : connection_(connection), socket_(std::move(socket)) {
  tcp_nagle_disable(connection);
  tcp_arg(connection, this);
  tcp_err(connection, [](void* self, err_t) {
    static_cast<TcpBridge*>(self)->connection_ = nullptr;
    static_cast<TcpBridge*>(self)->remote_closed_ = true;
  });
  tcp_recv(connection, [](void* self, tcp_pcb*, pbuf* data, err_t) -> err_t {
    TcpBridge& bridge = *static_cast<TcpBridge*>(self);
    for (const pbuf* part = data; part != nullptr; part = part->next) {
      bridge.received_.append(static_cast<const char*>(part->payload), part->len);
    }
    if (data == nullptr) {
      bridge.remote_closed_ = true;
    } else {
      pbuf_free(data);
    }
    return ERR_OK;
  });
}

TcpBridge::~TcpBridge() {
  if (connection_ == nullptr) return;
  tcp_arg(connection_, nullptr);
  tcp_err(connection_, nullptr);
  tcp_recv(connection_, nullptr);
  if (tcp_close(connection_) != ERR_OK) tcp_abort(connection_);
}

bool TcpBridge::can_send() const {
  return !remote_closed_ && connection_->state == ESTABLISHED && tcp_sndbuf(connection_) > 0 &&
         tcp_sndqueuelen(connection_) < TCP_SND_QUEUELEN / 2;
}

Awaited TcpBridge::interest() const { return {socket_.number(), can_send(), !received_.empty()}; }

bool TcpBridge::pump() {
  if (!deliver() || !forward()) return false;
  if (connection_ != nullptr) tcp_output(connection_);
  return !remote_closed_ || !received_.empty();
}

// The window reopens only for what the reader has room for, which bounds `received_`.
bool TcpBridge::deliver() {
  while (!received_.empty()) {
    const std::optional<std::size_t> count =
        send_some(socket_, std::string_view(received_).substr(0, kChunk));
    if (count.value_or(0) == 0) return count.has_value();
    received_.erase(0, *count);
    if (connection_ == nullptr) continue;
    tcp_recved(connection_, *count);
    // A delayed acknowledgement would hold the phone's next small message for up to 250 ms.
    tcp_set_flags(connection_, TF_ACK_NOW);
  }
  return true;
}

bool TcpBridge::forward() {
  std::array<char, kChunk> chunk;
  while (can_send()) {
    const std::optional<std::size_t> count =
        receive_some(socket_, {chunk.data(), std::min<std::size_t>(kChunk, tcp_sndbuf(connection_))});
    if (count.value_or(0) == 0) return count.has_value();
    if (tcp_write(connection_, chunk.data(), *count, TCP_WRITE_FLAG_COPY) != ERR_OK) return false;
  }
  return true;
}

}  // namespace frameowl::devices::ios
