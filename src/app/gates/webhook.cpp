#include "app/gates/webhook.h"

#include <cstdio>
#include <memory>

#include "base/error.h"
#include "os/child_process.h"

namespace frameowl::compare {

void check_webhook(std::string_view url) {
  if (url.starts_with("https://") || url.starts_with("http://")) return;
  throw Error(Error::Kind::kUsage, say("--webhook is not a web address"),
              say("Give one that starts with https:// or http://."));
}

void post_webhook(const std::string& url, std::string_view json) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> body(std::tmpfile(), std::fclose);
  if (!body || std::fwrite(json.data(), 1, json.size(), body.get()) != json.size() ||
      std::fseek(body.get(), 0, SEEK_SET) != 0) {
    throw Error(Error::Kind::kOutput, say("cannot write a temporary file for the webhook"),
                say("Check that the disk has room."));
  }
  ChildProcess curl({"curl",          "--disable",
                     "--silent",      "--show-error",
                     "--globoff",     "--proto",
                     "=http,https",   "--fail",
                     "--max-time",    "10",
                     "--output",      "/dev/null",
                     "--header",      "Content-Type: application/json",
                     "--header",      "Expect:",
                     "--data-binary", "@-",
                     "--url",         url},
                    {.input = fileno(body.get())});
  if (curl.wait() != 0)
    throw Error(Error::Kind::kOutput, say("the webhook did not take the result"), say("Check its address."));
}

}  // namespace frameowl::compare
