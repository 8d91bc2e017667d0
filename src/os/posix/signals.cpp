#include <atomic>
#include <csignal>

#include "os/host_calls.h"
#include "os/interruption.h"

namespace frameowl {
namespace {

std::atomic<void (*)()> interruption_handler = nullptr;

sigset_t watched_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGINT, SIGTERM, SIGUSR1, SIGUSR2}) sigaddset(&signals, number);
  return signals;
}

}  // namespace

void host::on_interruption(void (*handler)()) {
  interruption_handler = handler;
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action{};
    sigaction(number, nullptr, &action);
    if (number == SIGHUP && action.sa_handler == SIG_IGN) continue;  // under nohup
    action.sa_handler = [](int /*number*/) { interruption_handler.load()(); };
    action.sa_flags = SA_RESTART;
    sigaction(number, &action, nullptr);
  }
  // A closed pipe or a file past its limit must be an error that can be handled.
  for (const int number : {SIGPIPE, SIGXFSZ}) std::signal(number, SIG_IGN);
}

// Threads that start later inherit the mask.
SignalWatch::SignalWatch() {
  const sigset_t signals = watched_signals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

SignalWatch::Signal SignalWatch::next() const {
  const sigset_t signals = watched_signals();
  int received = 0;
  sigwait(&signals, &received);
  if (received == SIGUSR1) return Signal::kUser1;
  return received == SIGUSR2 ? Signal::kUser2 : Signal::kStop;
}

}  // namespace frameowl
