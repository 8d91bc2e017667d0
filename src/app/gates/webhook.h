#pragma once

#include <string>
#include <string_view>

namespace frameowl::compare {

// Throws unless it is an http or https address.
void check_webhook(std::string_view url);

// Posts JSON through curl, which knows the host's proxies and certificates. Redirects are not followed.
// Errors leave the address out, since it is often a secret.
void post_webhook(const std::string& url, std::string_view json);

}  // namespace frameowl::compare
