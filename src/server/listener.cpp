// The only source that includes Beast, which is slow to compile.
#include "server/listener.h"

#include <fmt/core.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/beast/core/flat_static_buffer.hpp>
#include <boost/beast/http/buffer_body.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <deque>
#include <future>
#include <list>

#include "base/text.h"
#include "devices/wire/fault.h"
#include "devices/wire/stream.h"

namespace frameowl::server {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using Parser = http::request_parser<http::buffer_body>;

constexpr std::size_t kMostConnections = 200;
// Cookies of every other server on this computer come along.
constexpr std::uint32_t kMostHeaderBytes = 64 << 10;
constexpr std::size_t kReadBytes = std::size_t{256} << 10;
constexpr Nanos kTimeout = 30 * kSecond;
constexpr Nanos kLinger = 2 * kSecond;
constexpr std::chrono::milliseconds kLastWords{200};

constexpr std::string_view kSafeHeaders =
    "Cache-Control: no-store\r\n"
    "Content-Security-Policy: frame-ancestors 'none'\r\n"
    "Cross-Origin-Resource-Policy: same-origin\r\n"
    "Referrer-Policy: same-origin\r\n"
    "X-Content-Type-Options: nosniff\r\n";

class WebSocket {
 public:
  WebSocket(int descriptor, const Parser::value_type& upgrade) {
    socket_.next_layer().assign(asio::ip::tcp::v4(), duplicate_socket(descriptor));
    socket_.auto_fragment(false);
    socket_.accept(upgrade);
  }

  void run(const Response& response) {
    const std::shared_ptr<void> subscription = response.subscribe(
        [this](Text text) { asio::post(io_, [this, queued = std::move(text)] { enqueue(queued); }); });
    read();
    while (open_ && !ending_) io_.run_one();
    while (open_ && !unsent_.empty() && io_.run_one_for(kLastWords) > 0) continue;
  }

 private:
  using Text = std::shared_ptr<const std::string>;

  // What a client says is ignored, but reading answers its pings and notices its end.
  void read() {
    ignored_.clear();
    socket_.async_read(ignored_, then([this] { read(); }));
  }

  void enqueue(const Text& text) {
    if (!text) {
      ending_ = true;
      return;
    }
    unsent_.push_back(text);
    unsent_bytes_ += text->size();
    if (unsent_bytes_ > Listener::kMostUnsentBytes) open_ = false;
    if (unsent_.size() == 1) write();
  }

  void write() {
    socket_.async_write(asio::buffer(*unsent_.front()), then([this] {
                          unsent_bytes_ -= unsent_.front()->size();
                          unsent_.pop_front();
                          if (!unsent_.empty()) write();
                        }));
  }

  std::function<void(beast::error_code, std::size_t)> then(std::function<void()> next) {
    return [this, step = std::move(next)](beast::error_code failure, std::size_t) {
      open_ = open_ && !failure;
      if (open_) step();
    };
  }

  // Operations that are still pending refer to these two until `io_` is gone.
  std::deque<Text> unsent_;
  beast::flat_static_buffer<4096> ignored_;
  asio::io_context io_{1};
  beast::websocket::stream<asio::basic_stream_socket<asio::ip::tcp, asio::io_context::executor_type>, false>
      socket_{io_};
  std::size_t unsent_bytes_ = 0;
  bool open_ = true;
  bool ending_ = false;
};

// One client. As a source of bytes it is the body of the request in hand.
class Connection final : public ByteSource {
 public:
  Connection(Descriptor socket, const std::shared_ptr<Cancellation>& stop)
      : stream_(std::move(socket), say("the client")), wait_limit_{kTimeout, stop} {}

  void serve(const Handler& handle) {
    while (!input_.empty() || stream_.read_some(input_, wait_limit_.deadline())) {
      const Response response = answer(handle);
      if (response.subscribe) return WebSocket(stream_.descriptor(), parser_->get()).run(response);
      const bool goes_on = parser_->is_done() && parser_->keep_alive();
      send(response, goes_on);
      if (!goes_on) return linger();
    }
  }

 private:
  Response answer(const Handler& handle) {
    try {
      return handle(read_head());
    } catch (const std::exception& error) {
      return error_response(error);
    }
  }

  Request read_head() {
    parser_.emplace();
    parser_->header_limit(kMostHeaderBytes);
    parser_->body_limit(std::numeric_limits<std::uint64_t>::max());
    const Deadline deadline = wait_limit_.deadline();
    while (!parser_->is_header_done()) parse(deadline);

    const Parser::value_type& head = parser_->get();
    Request request(head.method_string(), head.target());
    for (const auto& field : head) {
      std::string& value = request.headers[lower_case(field.name_string())];
      value += (value.empty() ? "" : ", ") + std::string(field.value());
    }
    request.body = this;
    awaits_go_ahead_ = beast::iequals(head[http::field::expect], "100-continue");
    return request;
  }

  void parse(const Deadline& deadline) {
    beast::error_code failure = http::error::need_more;
    if (!input_.empty()) input_.erase(0, parser_->put(asio::buffer(input_), failure));
    if (failure == http::error::need_more && input_.size() <= kMostHeaderBytes) {
      if (!stream_.read_some(input_, deadline)) deadline.check(stream_.peer());
    } else if (failure && failure != http::error::need_buffer) {
      throw Error(Error::Kind::kUsage, say("the request is not HTTP: {}", failure.message()),
                  say("Send HTTP/1.1."));
    }
  }

  std::size_t read_some(std::span<char> buffer) override {
    if (std::exchange(awaits_go_ahead_, false)) write("HTTP/1.1 100 Continue\r\n\r\n");
    http::buffer_body::value_type& body = parser_->get().body();
    body.data = buffer.data();
    body.size = buffer.size();
    while (!parser_->is_done() && body.size == buffer.size()) parse(wait_limit_.deadline());
    return buffer.size() - body.size;
  }

  void send(const Response& response, bool goes_on) {
    const std::uint64_t file_size = response.file ? response.file.size().value_or(0) : 0;
    const auto status = static_cast<http::status>(response.status);
    std::string head =
        fmt::format("HTTP/1.1 {} {}\r\nContent-Type: {}\r\nContent-Length: {}\r\nConnection: {}\r\n{}",
                    static_cast<int>(status), std::string(http::obsolete_reason(status)), response.type,
                    response.body.size() + file_size, goes_on ? "keep-alive" : "close", kSafeHeaders);
    for (const auto& [name, value] : response.headers) head += fmt::format("{}: {}\r\n", name, value);
    write(head + "\r\n");
    if (parser_->get().method() == http::verb::head) return;
    for (std::size_t at = 0; at < response.body.size(); at += kReadBytes) {
      write(std::string_view(response.body).substr(at, kReadBytes));
    }
    if (response.file) send_file(response.file, file_size);
  }

  // A recording may grow meanwhile, and only `size` bytes were announced.
  void send_file(const File& file, std::uint64_t size) {
    std::string piece;
    for (std::uint64_t at = 0; at < size; at += piece.size()) {
      piece.resize(std::min<std::uint64_t>(kReadBytes, size - at));
      if (file.read_at(at, piece) != piece.size()) return;
      write(piece);
    }
  }

  void write(std::string_view bytes) { stream_.write(bytes, wait_limit_.deadline()); }

  // Closing on unread bytes resets the connection, and the client may then miss why it was refused.
  void linger() {
    end_output(stream_.descriptor());
    const Deadline deadline = wait_limit_.within(kLinger);
    while (!deadline.passed() && stream_.read_some(input_, deadline)) input_.clear();
  }

  devices::Stream stream_;
  WaitLimit wait_limit_;
  std::string input_;
  std::optional<Parser> parser_;
  bool awaits_go_ahead_ = false;
};

}  // namespace

void Listener::run(const Handler& handle, const std::shared_ptr<Cancellation>& stop,
                   const std::function<void()>& wind_up) {
  // A connection whose client has gone ends by an exception, which its future drops.
  std::list<std::future<void>> connections;
  const auto serve = [&](Descriptor socket) { Connection(std::move(socket), stop).serve(handle); };
  while (!stop->cancelled()) {
    try {
      Descriptor socket = socket_.accept({kTimeout, stop});
      connections.remove_if([](const std::future<void>& connection) {
        return connection.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
      });
      if (!socket || connections.size() >= kMostConnections) continue;
      connections.push_back(std::async(std::launch::async, serve, std::move(socket)));
    } catch (const std::exception& error) {
      if (!stop->cancelled()) log_line(say("turned a connection away: {}", as_error(error).cause()));
    }
  }
  wind_up();
}

}  // namespace frameowl::server
