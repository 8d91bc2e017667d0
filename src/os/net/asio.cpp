#include "os/net/asio.h"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <mutex>
#include <vector>

#include "os/host_calls.h"

namespace frameowl {
namespace {

struct IdleContexts {
  IdleContexts() { host::allow_many_sockets(); }

  std::mutex mutex;
  std::vector<asio::io_context*> contexts;
};

// Threads may still wait while the program ends.
IdleContexts& idle_contexts() {
  static auto& idle = *new IdleContexts;
  return idle;
}

asio::io_context* take_context() {
  IdleContexts& idle = idle_contexts();
  const std::scoped_lock lock(idle.mutex);
  if (idle.contexts.empty()) return new asio::io_context(1);
  asio::io_context* const context = idle.contexts.back();
  idle.contexts.pop_back();
  return context;
}

}  // namespace

Reactor::Reactor() : context_(take_context()) { context_->restart(); }

// NOLINTNEXTLINE(bugprone-exception-escape): only the handlers of this file run, and none throws.
Reactor::~Reactor() {
  context_->restart();
  {
    // Without work it would stop early, and an event that was left over would wake the next wait.
    const auto work = asio::make_work_guard(*context_);
    context_->poll();
  }
  IdleContexts& idle = idle_contexts();
  const std::scoped_lock lock(idle.mutex);
  idle.contexts.push_back(context_);
}

// A wait and a shutdown are the same in every protocol.
BorrowedSocket::BorrowedSocket(const Reactor& reactor, int number) : socket_(reactor.context()) {
  boost::system::error_code left_to_its_calls;
  // NOLINTNEXTLINE(bugprone-unused-return-value): older Asio returns its last argument again.
  socket_.assign(asio::ip::tcp::v4(), number, left_to_its_calls);
}

BorrowedSocket::~BorrowedSocket() {
  boost::system::error_code ignored;
  socket_.release(ignored);
}

}  // namespace frameowl
