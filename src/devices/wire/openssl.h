#pragma once

#include <openssl/pem.h>

#include <memory>
#include <string>
#include <string_view>

namespace frameowl::devices {

// Ownership of OpenSSL's objects, and their PEM form. What cannot be read gives a null pointer.
template <auto kFree>
struct Freed {
  template <class Object>
  void operator()(Object* object) const {
    kFree(object);
  }
};
using Bio = std::unique_ptr<BIO, Freed<BIO_free>>;
using Certificate = std::unique_ptr<X509, Freed<X509_free>>;
using Key = std::unique_ptr<EVP_PKEY, Freed<EVP_PKEY_free>>;

inline Bio reading(std::string_view bytes) {
  return Bio(BIO_new_mem_buf(bytes.empty() ? "" : bytes.data(), static_cast<int>(bytes.size())));
}

inline std::string drain(BIO* memory) {
  std::string bytes(BIO_ctrl_pending(memory), '\0');
  BIO_read(memory, bytes.data(), static_cast<int>(bytes.size()));
  return bytes;
}

inline Certificate read_certificate(std::string_view pem) {
  return Certificate(PEM_read_bio_X509(reading(pem).get(), nullptr, nullptr, nullptr));
}

inline Key read_private_key(std::string_view pem) {
  char no_password[] = "";  // Without one, OpenSSL would ask at the terminal.
  return Key(PEM_read_bio_PrivateKey(reading(pem).get(), nullptr, nullptr, no_password));
}

inline std::string to_pem(X509* certificate) {
  const Bio out(BIO_new(BIO_s_mem()));
  if (certificate != nullptr) PEM_write_bio_X509(out.get(), certificate);
  return drain(out.get());
}

inline std::string to_pem(EVP_PKEY* key) {
  const Bio out(BIO_new(BIO_s_mem()));
  PEM_write_bio_PrivateKey(out.get(), key, nullptr, nullptr, 0, nullptr, nullptr);
  return drain(out.get());
}

}  // namespace frameowl::devices
