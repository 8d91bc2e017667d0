#include "devices/ios/link/pairing.h"

#include <fmt/core.h>
#include <openssl/decoder.h>
#include <openssl/rand.h>
#include <openssl/x509v3.h>

#include <array>

#include "devices/ios/link/faults.h"
#include "devices/wire/openssl.h"

namespace frameowl::devices::ios {
namespace {

constexpr long kDay = 24L * 60 * 60;

Key read_public_key(const std::string& pem) {
  EVP_PKEY* key = nullptr;
  const std::unique_ptr<OSSL_DECODER_CTX, Freed<OSSL_DECODER_CTX_free>> decoder(
      OSSL_DECODER_CTX_new_for_pkey(&key, "PEM", nullptr, "RSA", EVP_PKEY_PUBLIC_KEY, nullptr, nullptr));
  OSSL_DECODER_from_bio(decoder.get(), reading(pem).get());
  if (key == nullptr) bad_data(say("a public key that cannot be read"));
  return Key(key);
}

void add_extension(X509* certificate, int id, const char* value) {
  const std::unique_ptr<X509_EXTENSION, Freed<X509_EXTENSION_free>> extension(
      X509V3_EXT_conf_nid(nullptr, nullptr, id, value));
  X509_add_ext(certificate, extension.get(), -1);
}

// Subject and issuer stay empty, as in the records that Apple's own software makes.
RawValue certify(const Key& subject, const Key& root) {
  const Certificate certificate(X509_new());
  X509* x509 = certificate.get();
  X509_set_version(x509, X509_VERSION_3);
  ASN1_INTEGER_set(X509_get_serialNumber(x509), 1);
  X509_gmtime_adj(X509_getm_notBefore(x509), -kDay);
  X509_gmtime_adj(X509_getm_notAfter(x509), 3650 * kDay);
  X509_set_pubkey(x509, subject.get());
  add_extension(x509, NID_basic_constraints, subject == root ? "critical,CA:TRUE" : "critical,CA:FALSE");
  if (subject != root) add_extension(x509, NID_key_usage, "critical,digitalSignature,keyEncipherment");
  if (X509_sign(x509, root.get(), EVP_sha256()) == 0) throw std::runtime_error("cannot sign a certificate");
  return RawValue::data(to_pem(x509));
}

}  // namespace

std::string new_private_key() {
  return to_pem(Key(EVP_PKEY_Q_keygen(nullptr, nullptr, "RSA", std::size_t{2048})).get());
}

std::string new_uuid() {
  std::array<unsigned char, 16> bytes{};
  RAND_bytes(bytes.data(), bytes.size());
  bytes[6] = (bytes[6] & 0x0F) | 0x40;
  bytes[8] = (bytes[8] & 0x3F) | 0x80;
  std::string text;
  for (const unsigned char byte : bytes) text += fmt::format("{:02X}", byte);
  for (const int at : {20, 16, 12, 8}) text.insert(at, "-");
  return text;
}

RawValue make_pair_record(const std::string& phone_public_key, const std::string& system_id,
                          const std::string& root_key, const std::string& host_key) {
  const Key root = read_private_key(root_key);
  return RawValue::dictionary({{"HostID", new_uuid()},
                               {"SystemBUID", system_id},
                               {"RootCertificate", certify(root, root)},
                               {"HostCertificate", certify(read_private_key(host_key), root)},
                               {"DeviceCertificate", certify(read_public_key(phone_public_key), root)},
                               {"RootPrivateKey", RawValue::data(root_key)},
                               {"HostPrivateKey", RawValue::data(host_key)}});
}

RawValue public_part(const RawValue& record) {
  RawValue part = RawValue::dictionary();
  for (const char* key :
       {"DeviceCertificate", "HostCertificate", "RootCertificate", "HostID", "SystemBUID"}) {
    part.add(key, record[key]);
  }
  return part;
}

// Keys are compared, since a phone has one key but a certificate for each computer that it has paired with.
void start_paired_tls(Stream& stream, const RawValue& record, const Deadline& deadline, bool at_most_1_2) {
  stream.start_tls({.certificate = record["HostCertificate"].bytes(),
                    .private_key = record["HostPrivateKey"].bytes(),
                    .at_most_1_2 = at_most_1_2},
                   deadline);
  const Certificate shown = read_certificate(stream.peer_certificate());
  const Certificate paired = read_certificate(record["DeviceCertificate"].bytes());
  if (!shown || !paired || EVP_PKEY_eq(X509_get0_pubkey(shown.get()), X509_get0_pubkey(paired.get())) != 1)
    throw LinkError(kWrongPhone, say("the phone that answers is not the one in the pair record"));
}

}  // namespace frameowl::devices::ios
