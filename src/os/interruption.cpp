#include "os/interruption.h"

#include <atomic>
#include <csignal>
#include <vector>

namespace frameowl {
namespace {

std::atomic<bool> was_interrupted = false;
std::atomic<bool> ctrl_c_was_pressed = false;
std::atomic<Cancellation*> newest = nullptr;

void interrupt(int /*number*/) {
  was_interrupted = true;
  newest.load()->cancel();
}

}  // namespace

std::shared_ptr<Cancellation> cancelled_by_interruption() {
  // A handler on another thread may still be using an older one.
  static auto& all = *new std::vector<std::shared_ptr<Cancellation>>;
  newest = all.emplace_back(std::make_shared<Cancellation>()).get();
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action{};
    sigaction(number, nullptr, &action);
    if (number == SIGHUP && action.sa_handler == SIG_IGN) continue;  // under nohup
    action.sa_handler = interrupt;
    action.sa_flags = SA_RESTART;
    sigaction(number, &action, nullptr);
  }
  // A closed pipe or a file past its limit must be an error that can be handled.
  for (const int number : {SIGPIPE, SIGXFSZ}) std::signal(number, SIG_IGN);
  if (was_interrupted) all.back()->cancel();
  return all.back();
}

bool interrupted() { return was_interrupted; }

CtrlCWatch::CtrlCWatch() : before_(std::signal(SIGINT, [](int /*number*/) { ctrl_c_was_pressed = true; })) {
  ctrl_c_was_pressed = false;
}
CtrlCWatch::~CtrlCWatch() { std::signal(SIGINT, before_); }
bool CtrlCWatch::was_pressed() { return ctrl_c_was_pressed; }

}  // namespace frameowl
