#include "sim/ios/public_key.h"

#include <openssl/encoder.h>

#include "devices/wire/openssl.h"

namespace frameowl::sim {

std::string public_key_of(const std::string& private_key) {
  using namespace devices;
  const Key key = read_private_key(private_key);
  const std::unique_ptr<OSSL_ENCODER_CTX, Freed<OSSL_ENCODER_CTX_free>> encoder(
      OSSL_ENCODER_CTX_new_for_pkey(key.get(), EVP_PKEY_PUBLIC_KEY, "PEM", "type-specific", nullptr));
  const Bio out(BIO_new(BIO_s_mem()));
  OSSL_ENCODER_to_bio(encoder.get(), out.get());
  return drain(out.get());
}

}  // namespace frameowl::sim
