#pragma once

#include <memory>

#include "os/deadline.h"

// Ctrl-C, SIGTERM and a closed terminal, as a request to stop cleanly. For the main thread.
namespace frameowl {

// From the first call on, those signals cancel the newest cancellation and end nothing else.
std::shared_ptr<Cancellation> cancelled_by_interruption();
bool interrupted();

// While it lives, Ctrl-C is only noted, so that a prompt can stop one piece of work and go on.
class CtrlCWatch {
 public:
  CtrlCWatch();
  ~CtrlCWatch();
  CtrlCWatch(const CtrlCWatch&) = delete;
  CtrlCWatch& operator=(const CtrlCWatch&) = delete;

  static bool was_pressed();

 private:
  void (*before_)(int);
};

// For a program that does nothing but wait to be told. Make it before any thread starts.
class SignalWatch {
 public:
  // Windows has only the first.
  enum class Signal { kStop, kUser1, kUser2 };

  SignalWatch();
  Signal next() const;
};

}  // namespace frameowl
