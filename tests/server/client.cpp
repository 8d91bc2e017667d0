#include "tests/server/client.h"

#include <fmt/core.h>

#include <csignal>
#include <cstring>

namespace frameowl::test {
namespace {

Deadline in_time() { return {120 * kSecond, nullptr}; }

devices::Stream sent(const HostPort& address, const std::string& bytes) {
  devices::Stream stream(connect_tcp(address, in_time()), "the server");
  stream.write(bytes, in_time());
  return stream;
}

Answer read_answer(devices::Stream& stream) {
  Answer answer;
  while (!answer.head.ends_with("\r\n\r\n")) answer.head += stream.read(1, in_time());
  answer.status = std::stoi(answer.head.substr(9));
  const std::size_t length = answer.head.find("Content-Length: ");
  if (length != std::string::npos)
    answer.body = stream.read(std::stoul(answer.head.substr(length + 16)), in_time());
  return answer;
}

}  // namespace

nlohmann::json EventStream::next(std::string_view type) {
  const auto number = [&](std::size_t bytes) {
    std::size_t value = 0;
    for (const unsigned char byte : stream_.read(bytes, in_time())) value = value << 8 | byte;
    return value;
  };
  while (true) {
    std::size_t length = number(2) & 0x7F;
    if (length >= 126) length = number(length == 126 ? 2 : 8);
    const std::string text = stream_.read(length, in_time());
    // Parsing a test's padding would take seconds under the sanitizers.
    nlohmann::json event = nlohmann::json::parse(text.substr(0, std::strcspn(text.c_str(), "\t")));
    if (event["type"] == type) return event;
  }
}

Client::Client(const std::string& url)
    : address(parse_host_port(url.substr(7, url.find('/', 7) - 7))),
      token(url.substr(url.find('=') + 1, url.find('#') - url.find('=') - 1)) {}

std::string Client::head(const std::string& method, const std::string& target, Headers headers) const {
  headers.insert({{"Host", address.text()}, {"Authorization", "Bearer " + token}});
  std::string text = fmt::format("{} {} HTTP/1.1\r\n", method, target);
  for (const auto& [name, value] : headers) {
    if (!value.empty()) text += fmt::format("{}: {}\r\n", name, value);
  }
  return text + "\r\n";
}

Answer Client::exchange(const std::string& bytes) const {
  devices::Stream stream = sent(address, bytes);
  return read_answer(stream);
}

Answer Client::ask(const std::string& method, const std::string& target, const std::string& body,
                   const Headers& headers) const {
  Headers all = headers;
  all.emplace("Content-Length", std::to_string(body.size()));
  return exchange(head(method, target, all) + body);
}

nlohmann::json Client::send(const std::string& method, const std::string& target,
                            const std::string& body) const {
  const Answer answer = ask(method, target, body);
  EXPECT_LT(answer.status, 300) << target << ": " << answer.body;
  return answer.json();
}

EventStream Client::events() const {
  devices::Stream stream = sent(address, head("GET", "/api/events",
                                              {{"Connection", "Upgrade"},
                                               {"Upgrade", "websocket"},
                                               {"Sec-WebSocket-Version", "13"},
                                               {"Sec-WebSocket-Key", "ZnJhbWVvd2wncyB0ZXN0cw=="}}));
  EXPECT_EQ(read_answer(stream).status, 101);
  return EventStream(std::move(stream));
}

Workbench::Workbench(server::Options options) : stop_(options.stop) {
  std::signal(SIGPIPE, SIG_IGN);
  if (options.home.empty()) options.home = home_.path("home");
  // The recorder announces itself there.
  setenv("FRAMEOWL_HOME", options.home.c_str(), 1);
  std::promise<std::string> url;
  std::future<std::string> ready = url.get_future();
  serving_ = std::async(std::launch::async, [given = std::move(options), told = std::move(url)]() mutable {
    try {
      server::serve(std::move(given), [&](const std::string& text) { told.set_value(text); });
    } catch (...) {
      told.set_exception(std::current_exception());
    }
  });
  client_.emplace(ready.get());
}

void Workbench::stop() {
  stop_->cancel();
  serving_.wait();
}

}  // namespace frameowl::test
