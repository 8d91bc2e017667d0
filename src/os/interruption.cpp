#include "os/interruption.h"

#include <atomic>
#include <csignal>
#include <vector>

#include "os/host_calls.h"

namespace frameowl {
namespace {

std::atomic<bool> was_interrupted = false;
std::atomic<bool> ctrl_c_was_pressed = false;
std::atomic<Cancellation*> newest = nullptr;

void interrupt() {
  was_interrupted = true;
  newest.load()->cancel();
}

// Windows forgets a handler once it has called it.
void note_ctrl_c(int number) {
  ctrl_c_was_pressed = true;
  std::signal(number, note_ctrl_c);
}

}  // namespace

std::shared_ptr<Cancellation> cancelled_by_interruption() {
  // A handler on another thread may still be using an older one.
  static auto& all = *new std::vector<std::shared_ptr<Cancellation>>;
  newest = all.emplace_back(std::make_shared<Cancellation>()).get();
  host::on_interruption(interrupt);
  if (was_interrupted) all.back()->cancel();
  return all.back();
}

bool interrupted() { return was_interrupted; }

CtrlCWatch::CtrlCWatch() : before_(std::signal(SIGINT, note_ctrl_c)) { ctrl_c_was_pressed = false; }
CtrlCWatch::~CtrlCWatch() { std::signal(SIGINT, before_); }
bool CtrlCWatch::was_pressed() { return ctrl_c_was_pressed; }

}  // namespace frameowl
