#pragma once

#include <boost/asio/generic/stream_protocol.hpp>
#include <boost/asio/io_context.hpp>
#include <memory>

#include "os/descriptor.h"

namespace frameowl {

namespace asio = boost::asio;
using AnySocket = asio::basic_stream_socket<asio::generic::stream_protocol, asio::io_context::executor_type>;

// Never waits, and so belongs to a context that nobody runs.
struct OpenSocket {
  AnySocket socket;
};

// A context for one wait, by the thread that waits. Each has descriptors of its own, so they are used again.
class Reactor {
 public:
  Reactor();
  Reactor(const Reactor&) = delete;
  Reactor& operator=(const Reactor&) = delete;
  // Runs the handlers of what was cancelled, so what they refer to must be declared before this.
  ~Reactor();

  asio::io_context& context() const { return *context_; }

 private:
  asio::io_context* context_;
};

// A socket that another owns, for some calls in this context.
class BorrowedSocket {
 public:
  BorrowedSocket(const Reactor& reactor, int number);
  BorrowedSocket(BorrowedSocket&&) = default;
  ~BorrowedSocket();

  AnySocket& socket() { return socket_; }

 private:
  AnySocket socket_;
};

}  // namespace frameowl
