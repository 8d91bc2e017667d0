#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "os/deadline.h"

struct ssl_st;

namespace frameowl::devices {

struct TlsSettings {
  // Both in PEM.
  std::string certificate;
  std::string private_key;
  bool server = false;
  // For a socket that goes back to plain bytes after the handshake: TLS 1.3 sends tickets after it.
  bool at_most_1_2 = false;
};

// A connected socket, plain or in TLS, for one thread. It never reads ahead, so that the
// protocol can change between two messages. Failures are LinkErrors that name the peer.
class Stream {
 public:
  Stream(Descriptor socket, Message peer);

  const Message& peer() const { return peer_; }
  void rename(Message peer) { peer_ = std::move(peer); }

  std::string read(std::size_t count, const Deadline& deadline);
  // Appends at least one byte, or returns false when the time is up.
  bool read_some(std::string& into, const Deadline& deadline);
  // True if a read would begin without waiting.
  bool wait_readable(const Deadline& deadline);
  void write(std::string_view bytes, const Deadline& deadline);

  // For a caller that waits for several at once. None of these waits.
  int descriptor() const { return socket_.number(); }
  std::size_t try_read(std::string& into, std::size_t limit);
  void queue(std::string_view bytes);
  void try_flush();
  std::size_t queued() const { return unsent_.size(); }

  // The peer's certificate is not checked here.
  void start_tls(const TlsSettings& settings, const Deadline& deadline);
  // In PEM.
  std::string peer_certificate() const;
  // Goes back to plain bytes without a word to the peer.
  void drop_tls() { tls_.reset(); }
  // Goes back to plain bytes once both sides have said so.
  void end_tls(const Deadline& deadline);

 private:
  struct FreeTls {
    void operator()(ssl_st* tls) const;
  };

  void flush(const Deadline& deadline);
  void await_input(const Deadline& deadline);
  void collect_tls_output();
  void require_tls_wants_input(int result);
  [[noreturn]] void throw_closed() const;

  Descriptor socket_;
  Message peer_;
  std::unique_ptr<ssl_st, FreeTls> tls_;
  std::string unsent_;
};

}  // namespace frameowl::devices
