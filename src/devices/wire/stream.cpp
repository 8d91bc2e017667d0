#include "devices/wire/stream.h"

#include <openssl/err.h>
#include <openssl/ssl.h>

#include <array>

#include "devices/wire/fault.h"
#include "devices/wire/openssl.h"
#include "os/sockets.h"

namespace frameowl::devices {
namespace {

constexpr std::size_t kChunk = 16384;

SSL* new_tls(const TlsSettings& settings) {
  const std::unique_ptr<SSL_CTX, Freed<SSL_CTX_free>> owner(SSL_CTX_new(TLS_method()));
  SSL_CTX* context = owner.get();
  // Pair records that other tools made hold SHA-1 certificates, and older phones lack secure renegotiation.
  SSL_CTX_set_security_level(context, 0);
  SSL_CTX_set_options(context, SSL_OP_LEGACY_SERVER_CONNECT | SSL_OP_IGNORE_UNEXPECTED_EOF);
  SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
  if (settings.at_most_1_2) SSL_CTX_set_max_proto_version(context, TLS1_2_VERSION);
  SSL_CTX_set_num_tickets(context, 0);
  if (settings.server) SSL_CTX_set_verify(context, SSL_VERIFY_PEER, [](int, X509_STORE_CTX*) { return 1; });

  const Certificate certificate = read_certificate(settings.certificate);
  const Key key = read_private_key(settings.private_key);
  if (!certificate || !key || SSL_CTX_use_certificate(context, certificate.get()) != 1 ||
      SSL_CTX_use_PrivateKey(context, key.get()) != 1) {
    throw Error(Error::Kind::kDevice, say("the pair record's certificate or key is damaged"),
                say("Remove the record with `idevicepair unpair`, then run `frameowl doctor`."));
  }
  return SSL_new(context);
}

}  // namespace

void Stream::FreeTls::operator()(SSL* tls) const { SSL_free(tls); }

Stream::Stream(Descriptor socket, Message peer) : socket_(std::move(socket)), peer_(std::move(peer)) {}

void Stream::throw_closed() const { throw LinkError(kDisconnected, say("{} closed the connection", peer_)); }

std::string Stream::read(std::size_t count, const Deadline& deadline) {
  std::string bytes;
  while (bytes.size() < count) {
    deadline.check(peer_);
    if (try_read(bytes, count - bytes.size()) == 0) await_input(deadline);
  }
  return bytes;
}

bool Stream::read_some(std::string& into, const Deadline& deadline) {
  while (wait_readable(deadline)) {
    if (try_read(into, kChunk) > 0) return true;
    if (deadline.passed()) break;
  }
  return false;
}

bool Stream::wait_readable(const Deadline& deadline) {
  return (tls_ && SSL_pending(tls_.get()) > 0) || deadline.wait({descriptor()});
}

void Stream::await_input(const Deadline& deadline) {
  flush(deadline);
  deadline.wait({descriptor()});
  deadline.check(peer_);
}

std::size_t Stream::try_read(std::string& into, std::size_t limit) {
  std::array<char, kChunk> chunk;
  const std::size_t wanted = std::min(limit, kChunk);
  std::size_t count = 0;
  if (tls_) {
    ERR_clear_error();
    if (SSL_read_ex(tls_.get(), chunk.data(), wanted, &count) == 0) require_tls_wants_input(0);
  } else {
    const std::optional<std::size_t> received = receive_some(socket_, {chunk.data(), wanted});
    if (!received) throw_closed();
    count = *received;
  }
  into.append(chunk.data(), count);
  return count;
}

void Stream::write(std::string_view bytes, const Deadline& deadline) {
  queue(bytes);
  flush(deadline);
}

void Stream::queue(std::string_view bytes) {
  if (!tls_) {
    unsent_ += bytes;
  } else if (!bytes.empty()) {
    if (SSL_write(tls_.get(), bytes.data(), static_cast<int>(bytes.size())) <= 0) throw_closed();
    collect_tls_output();
  }
}

void Stream::try_flush() {
  if (unsent_.empty()) return;
  const std::optional<std::size_t> sent = send_some(socket_, unsent_);
  if (!sent) throw_closed();
  unsent_.erase(0, *sent);
}

void Stream::flush(const Deadline& deadline) {
  for (try_flush(); !unsent_.empty(); try_flush()) {
    deadline.wait({.descriptor = descriptor(), .input = false, .room_to_write = true});
    deadline.check(peer_);
  }
}

// OpenSSL reads from the socket but writes to memory, because its own writes would raise SIGPIPE.
void Stream::start_tls(const TlsSettings& settings, const Deadline& deadline) {
  tls_.reset(new_tls(settings));
  SSL_set_bio(tls_.get(), BIO_new_socket(descriptor(), BIO_NOCLOSE), BIO_new(BIO_s_mem()));
  (settings.server ? SSL_set_accept_state : SSL_set_connect_state)(tls_.get());
  while (true) {
    ERR_clear_error();
    const int result = SSL_do_handshake(tls_.get());
    if (result == 1) break;
    require_tls_wants_input(result);
    await_input(deadline);
  }
  collect_tls_output();
  flush(deadline);
}

void Stream::end_tls(const Deadline& deadline) {
  while (true) {
    ERR_clear_error();
    const int result = SSL_shutdown(tls_.get());
    collect_tls_output();
    if (result == 1) break;
    if (result < 0) require_tls_wants_input(result);
    await_input(deadline);
  }
  flush(deadline);
  drop_tls();
}

std::string Stream::peer_certificate() const { return to_pem(SSL_get0_peer_certificate(tls_.get())); }

void Stream::collect_tls_output() { unsent_ += drain(SSL_get_wbio(tls_.get())); }

void Stream::require_tls_wants_input(int result) {
  const int error = SSL_get_error(tls_.get(), result);
  collect_tls_output();
  if (error == SSL_ERROR_WANT_READ) return;
  if (error != SSL_ERROR_SSL) throw_closed();
  const char* reason = ERR_reason_error_string(ERR_get_error());
  throw LinkError(kBadData,
                  say("TLS with {} failed: {}", peer_, reason != nullptr ? reason : say("no reason given")));
}

}  // namespace frameowl::devices
