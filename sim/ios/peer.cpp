#include "sim/ios/peer.h"

#include <random>

#include "devices/ios/codec/frames.h"
#include "devices/ios/link/pairing.h"
#include "devices/wire/fault.h"
#include "sim/ios/public_key.h"

namespace frameowl::sim {
namespace {

// TCP hides a lost packet; what the client sees is the wait for its second copy.
constexpr Nanos kRetransmission = 300 * kMillisecond;

void scramble(std::string& bytes, std::size_t from, std::mt19937& random) {
  for (std::size_t i = from; i < bytes.size(); ++i) bytes[i] = static_cast<char>(random());
}

}  // namespace

void Peer::send(std::string bytes, const Framing& framing) {
  const Conditions conditions = phone_.app().at(phone_.now()).conditions;
  const std::size_t count = phone_.memory()->messages_sent++;
  std::mt19937 random(count);
  const bool lost = std::bernoulli_distribution(conditions.loss)(random);
  within(static_cast<Nanos>(conditions.latency_ms * kMillisecond) + (lost ? kRetransmission : 0)).sleep();

  switch (static_cast<double>(count) >= conditions.fault_after ? conditions.fault : LinkFault::kNone) {
    case LinkFault::kNone: break;
    case LinkFault::kGarbage: scramble(bytes, framing.header_size, random); break;
    case LinkFault::kNoise: scramble(bytes, 0, random); break;
    case LinkFault::kAbsurdLength:
      bytes.replace(framing.length_at, framing.length_size, framing.length_size, '\xFF');
      break;
    case LinkFault::kHang:
      while (phone_.app().at(phone_.now()).conditions.fault == LinkFault::kHang)
        within(20 * kMillisecond).sleep();
      break;
    case LinkFault::kUnplug:
      stream_.write(bytes.substr(0, bytes.size() / 2), within());
      phone_.memory()->pulled_for_good = true;
      phone_.plug();
      within().sleep();
  }
  stream_.write(bytes, within());
}

void Peer::send_plist(const RawValue& message) { send(ios::encode_plist_frame(message), kPlistFraming); }

RawValue Peer::receive_plist() { return ios::read_plist_frame(stream_, within()); }

void Peer::start_tls(const RawValue& record, bool at_most_1_2) {
  const bool old = phone_.version() < ios::kFirstWithTunnel;
  devices::TlsSettings settings{record["DeviceCertificate"].bytes(), Iphone::private_key(), true,
                                at_most_1_2 || old};
  if (phone_.is("impostor")) {
    static const std::string key = ios::new_private_key();
    settings.private_key = key;
    settings.certificate =
        ios::make_pair_record(public_key_of(key), "", key, key)["DeviceCertificate"].bytes();
  }
  stream_.start_tls(settings, within());
  const std::string shown = stream_.peer_certificate();
  if (shown != record["HostCertificate"].bytes() && shown != record["RootCertificate"].bytes()) {
    throw std::runtime_error("its certificate is not the one that it paired with");
  }
}

}  // namespace frameowl::sim
