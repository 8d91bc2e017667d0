#include "server/guard.h"

#include <fmt/format.h>
#include <openssl/crypto.h>
#include <openssl/rand.h>

#include <algorithm>
#include <array>

#include "base/text.h"

namespace frameowl::server {
namespace {

constexpr std::string_view kBearer = "Bearer ";

std::string random_token() {
  std::array<unsigned char, 24> bytes{};
  if (RAND_bytes(bytes.data(), bytes.size()) != 1) {
    throw Error(Error::Kind::kOutput, say("the system gives no random numbers"),
                say("Check OpenSSL's configuration."));
  }
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

}  // namespace

Guard::Guard(std::uint16_t port) : port_(port), token_(random_token()) {}

std::string Guard::url() const {
  const bool in_chinese = catalog::language() == catalog::Language::kChinese;
  return fmt::format("http://127.0.0.1:{}/?{}token={}", port_, in_chinese ? "lang=zh&" : "", token_);
}

std::string Guard::cookie_prefix() const { return fmt::format("frameowl_{}=", port_); }

std::string Guard::cookie() const { return cookie_prefix() + token_ + "; Path=/; HttpOnly; SameSite=Strict"; }

void Guard::check(const Request& request) const {
  const std::string host = request.header("host");
  if (host != fmt::format("127.0.0.1:{}", port_) && host != fmt::format("localhost:{}", port_)) {
    throw Refusal(Status::kForbidden, say("the request's Host is not this server"),
                  say("Use 127.0.0.1:{0}. Through a tunnel, forward port {0} to port {0}.", port_));
  }
  if (request.headers.contains("origin") && request.header("origin") != "http://" + host) {
    throw Refusal(Status::kForbidden, say("the request comes from another site"),
                  say("Use the workbench's own page, or a script that sends no Origin."));
  }
  if (!has_token(request)) {
    throw Refusal(Status::kUnauthorized, say("the request lacks this server's token"),
                  say("Open the URL that `frameowl serve` printed. Each start has a new one."));
  }
}

bool Guard::has_token(const Request& request) const {
  const auto follows = [&](std::string_view prefix, std::string_view text) {
    return text.starts_with(prefix) && is_token(text.substr(prefix.size()));
  };
  if (is_token(request.text("token")) || follows(kBearer, request.header("authorization"))) return true;
  // SameSite does not keep the cookie from a page on another port, whose GET has no Origin.
  const std::string site = request.header("sec-fetch-site");
  if (!site.empty() && site != "same-origin" && site != "none") return false;
  std::string cookies = request.header("cookie");
  std::erase(cookies, ' ');
  return std::ranges::any_of(split(cookies, ";"),
                             [&](std::string_view one) { return follows(cookie_prefix(), one); });
}

bool Guard::is_token(std::string_view text) const {
  return text.size() == token_.size() && CRYPTO_memcmp(text.data(), token_.data(), text.size()) == 0;
}

}  // namespace frameowl::server
