#pragma once

#include <cstdint>
#include <string>

#include "server/http.h"

namespace frameowl::server {

// Keeps out other users of this computer, and other sites that are open in the browser.
class Guard {
 public:
  // Draws a new token.
  explicit Guard(std::uint16_t port);

  // With the token.
  std::string url() const;
  // Throws a Refusal unless the request has the token, and neither a foreign Host nor a foreign Origin.
  void check(const Request& request) const;
  // The value of Set-Cookie with which a browser need not send the token itself.
  std::string cookie() const;

 private:
  bool has_token(const Request& request) const;
  bool is_token(std::string_view text) const;
  // A browser shares cookies between ports, so the name tells servers apart.
  std::string cookie_prefix() const;

  std::uint16_t port_;
  std::string token_;
};

}  // namespace frameowl::server
