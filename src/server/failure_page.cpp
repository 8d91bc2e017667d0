#include "server/failure_page.h"

#include <fmt/core.h>

#include "base/text.h"

namespace frameowl::server {
namespace {

// Nothing of the request is repeated, so nothing needs escaping.
std::string advice_in(catalog::Language language, Status status) {
  const bool is_let_in = status != Status::kUnauthorized && status != Status::kForbidden;
  const auto words = [&](const Message& message) { return catalog::spelled(message, language); };
  return fmt::format(
      R"(<section lang="{}"><h1>{}</h1><p>{}</p>{}</section>)",
      language == catalog::Language::kChinese ? "zh-Hans" : "en",
      words(is_let_in ? say("This link leads nowhere") : say("This link is out of date")),
      words(is_let_in ? say("What it led to may have been deleted.")
                      : say("Frameowl has a new address each time that it starts. Open the one that it "
                            "printed in the terminal, or start it again. Your library is still there.")),
      is_let_in ? fmt::format(R"(<p><a href="/#/library">{}</a></p>)", words(say("Open the library"))) : "");
}

}  // namespace

bool wants_a_page(const Request& request) {
  return request.method == "GET" && contains(request.header("accept"), "text/html");
}

Response failure_page(const std::exception& error) {
  const Status status = error_response(error).status;
  Response page(
      "text/html; charset=utf-8",
      R"(<!doctype html><html lang="en"><meta charset="utf-8"><title>Frameowl</title><link rel="icon" href="data:,">)"
      "<style>:root{color-scheme:light dark}body{font:16px/1.5 system-ui,sans-serif;max-width:36em;"
      "margin:15vh auto;padding:0 1em}h1{font-size:22px;margin:2em 0 0}</style><main>" +
          advice_in(catalog::Language::kEnglish, status) + advice_in(catalog::Language::kChinese, status) +
          "</main></html>");
  page.status = status;
  return page;
}

}  // namespace frameowl::server
