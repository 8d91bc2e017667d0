#include "devices/wire/sha256.h"

#include <fmt/format.h>

#include <array>
#include <vector>

#include "devices/wire/openssl.h"

namespace frameowl::devices {

std::string sha256(ByteSource& source) {
  const std::unique_ptr<EVP_MD_CTX, Freed<EVP_MD_CTX_free>> hash(EVP_MD_CTX_new());
  if (EVP_DigestInit(hash.get(), EVP_sha256()) != 1) throw std::runtime_error("OpenSSL offers no SHA-256");
  std::vector<char> buffer(16 << 10);
  while (const std::size_t size = source.read(buffer)) EVP_DigestUpdate(hash.get(), buffer.data(), size);
  std::array<unsigned char, 32> digest{};
  EVP_DigestFinal(hash.get(), digest.data(), nullptr);
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

}  // namespace frameowl::devices
