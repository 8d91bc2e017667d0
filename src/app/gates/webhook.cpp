#include "app/gates/webhook.h"

#include "base/error.h"
#include "os/child_process.h"
#include "os/file.h"
#include "os/temporary_folder.h"

namespace frameowl::compare {

void check_webhook(std::string_view url) {
  if (url.starts_with("https://") || url.starts_with("http://")) return;
  throw Error(Error::Kind::kUsage, say("--webhook is not a web address"),
              say("Give one that starts with https:// or http://."));
}

void post_webhook(const std::string& url, std::string_view json) {
  const TemporaryFolder folder;
  const File body(folder.path("body"), File::Mode::kCreateNew);
  if (!body || !body.write_at(0, json)) {
    throw Error(Error::Kind::kOutput, say("cannot write a temporary file for the webhook"),
                say("Check that the disk has room."));
  }
  ChildProcess curl({"curl", "--disable", "--silent", "--show-error", "--globoff", "--proto", "=http,https",
                     "--fail", "--max-time", "10", "--header", "Content-Type: application/json", "--header",
                     "Expect:", "--data-binary", "@-", "--url", url},
                    {.input = body.number(), .output = ChildOptions::kNowhere});
  if (curl.wait() != 0)
    throw Error(Error::Kind::kOutput, say("the webhook did not take the result"), say("Check its address."));
}

}  // namespace frameowl::compare
