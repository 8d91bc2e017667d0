#include <atomic>

#include "os/host_calls.h"
#include "os/interruption.h"
#include "os/windows/win32.h"

namespace frameowl {
namespace {

std::atomic<void (*)()> interruption_handler = nullptr;

// It runs on a thread of its own.
BOOL WINAPI take_console_event(DWORD event) {
  interruption_handler.load()();
  // After a closed console, Windows ends the program when this returns, or else after five seconds.
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
  return TRUE;
}

HANDLE stop_event() {
  static const HANDLE event = CreateEventW(nullptr, TRUE, FALSE, nullptr);
  return event;
}

}  // namespace

bool win32::ends_in_its_own_way() { return interruption_handler != nullptr; }

void host::on_interruption(void (*handler)()) {
  if (interruption_handler.exchange(handler) != nullptr) return;
  // Whoever started this program may have turned Ctrl-C off.
  SetConsoleCtrlHandler(nullptr, FALSE);
  SetConsoleCtrlHandler(take_console_event, TRUE);
}

SignalWatch::SignalWatch() {
  host::on_interruption([] { SetEvent(stop_event()); });
}

SignalWatch::Signal SignalWatch::next() const {
  WaitForSingleObject(stop_event(), INFINITE);
  return Signal::kStop;
}

}  // namespace frameowl
